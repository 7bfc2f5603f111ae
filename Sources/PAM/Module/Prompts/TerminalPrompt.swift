import CFingerKeyPAMModule

/// One prompt that takes either a touch or a typed password.
///
/// A question in the host's conversation cannot be withdrawn when the finger matches. So the module reads the
/// terminal itself, on the host's own thread. The modules below check a typed password.
final class TerminalPrompt {
  private enum TerminalPromptStage {
    case scanning(FingerScan)
    /// The finger matched while a password was being typed. The rest of that password must not reach the shell.
    case awaitingEnter(until: Deadline)
    /// The scan has ended for a reason that may pass, so Enter alone starts another.
    case betweenScans
    case passwordOnly
  }

  /// How long a match stays valid while the prompt waits for Enter.
  private static let enterTimeoutSeconds: Int64 = 10

  private let pam: PAMHandle
  /// The agent whose terminal this is, if the host is polkit's helper.
  private let agent: PolkitAgent?
  private let terminal: ControllingTerminal
  private let signals: HeldSignals
  private let line: TypedLine = TypedLine()
  private var display: PromptLine
  private var stage: TerminalPromptStage = .passwordOnly
  /// Until this time, the prompt waits for the instruction that belongs above it. Typing works from the start.
  private let drawAt: Deadline

  /// Shows the prompt, and shows it again whenever the host is resumed after a stop.
  static func run(in pam: PAMHandle, for agent: PolkitAgent? = nil) -> FingerLineResult {
    while true {
      switch runOnce(in: pam, for: agent) {
      case .match:
        return .success
      case .passwordTyped, .leftToHost:
        return .fallThrough
      case .interrupted:
        return .abort
      case .suspended:
        // The job has already been resumed, perhaps in the background.
        continue
      }
    }
  }

  private static func runOnce(in pam: PAMHandle, for agent: PolkitAgent?) -> TerminalPromptEnd {
    let terminal = agent == nil ? ControllingTerminal() : agent?.openTerminal()
    guard let terminal else { return .leftToHost }
    guard let signals = HeldSignals() else { return .leftToHost }

    let end: TerminalPromptEnd
    if terminal.beginPrompt(lockedThrough: pam.terminalName, signals: signals) {
      // The prompt is freed here, so its password is wiped before a signal can end the host.
      end = TerminalPrompt(pam, agent, terminal, signals).interact()
    } else if let signal = signals.pending {
      end = TerminalPromptEnd(signal)
    } else {
      end = .leftToHost
    }

    terminal.endPrompt(discardingInput: end.discardsInput)
    signals.release()
    return end
  }

  private init(_ pam: PAMHandle, _ agent: PolkitAgent?, _ terminal: ControllingTerminal, _ signals: HeldSignals) {
    self.pam = pam
    self.agent = agent
    self.terminal = terminal
    self.signals = signals

    let prompt = pam.host.isSudo ? HostPrompt.ofSudo(for: pam.user) : HostPrompt.ofPAM
    display = PromptLine(prompt, on: terminal)
    // A flooded service will not send its instruction soon.
    drawAt = ServiceConnection.isFlooded ? .now : Deadline(seconds: 1)
  }

  private func interact() -> TerminalPromptEnd {
    let end = startScan() ?? waitForEnd()
    let passwordWasTyped = end == .passwordTyped
    if case .scanning(let scan) = stage {
      scan.cancel(passwordChosen: passwordWasTyped)
    }
    if passwordWasTyped { pam.setPassword(line) }
    display.finish()
    return end
  }

  private func waitForEnd() -> TerminalPromptEnd {
    while true {
      if let signal = signals.pending { return TerminalPromptEnd(signal) }
      if agent?.hasGone == true { return .interrupted }
      if let end = readTerminal() { return end }
      if let end = advanceStage() { return end }
    }
  }

  // MARK: Steps. Each returns nil if the prompt continues.

  private func startScan() -> TerminalPromptEnd? {
    guard let scan = FingerScan(for: pam, options: .besidePassword(in: pam)) else {
      return continueWithoutScan(after: nil)
    }
    stage = .scanning(scan)
    return nil
  }

  private func readTerminal() -> TerminalPromptEnd? {
    switch terminal.read(into: line) {
    case .nothingMore:
      return nil
    case .endOfInput:
      pam.state.inputHasEnded = true
      return .interrupted
    case .endOfLine:
      return handleEnter()
    }
  }

  private func handleEnter() -> TerminalPromptEnd? {
    switch stage {
    case .awaitingEnter(let deadline):
      // The finger has already matched. In time, Enter confirms that, and what was typed is discarded.
      // Too late, the match is not used and the typed password decides.
      if deadline.hasPassed { return .passwordTyped }
      return .match
    case .scanning:
      // Enter alone does not end the scan.
      if line.isEmpty { return nil }
      return .passwordTyped
    case .betweenScans:
      guard line.isEmpty else { return .passwordTyped }
      // The user sees an answer to this Enter, even if it is the same refusal.
      pam.state.shownRefusal = []
      return startScan()
    case .passwordOnly:
      return .passwordTyped
    }
  }

  /// Handles one event of the current stage, or sleeps until there may be one.
  private func advanceStage() -> TerminalPromptEnd? {
    var inputs = [terminal.pollEntry, signals.pollEntry]
    if let agent { inputs.append(agent.pollEntry) }
    switch stage {
    case .scanning(let scan):
      if let event = scan.receiveEvent() { return handle(event, of: scan) }
      if drawAt.hasPassed { display.draw() }
      let limit: Deadline = display.isDrawn ? .never : drawAt
      scan.wait(until: limit, orFor: inputs)

    case .awaitingEnter(let deadline):
      if deadline.hasPassed {
        stage = .passwordOnly
        display.showAbove(ModuleMessage.enterTimedOut.bytes())
      } else {
        deadline.wait(orFor: inputs)
      }

    case .betweenScans, .passwordOnly:
      Deadline.never.wait(orFor: inputs)
    }
    return nil
  }

  private func handle(_ event: FingerScanEvent, of scan: FingerScan) -> TerminalPromptEnd? {
    switch event {
    case .waiting(let text), .retry(let text), .miss(let text):
      pam.state.shownRefusal = []
      let wasShown = display.showAbove(text)
      if wasShown { return nil }
      // A scan continues only while its messages can be shown.
      scan.cancel()
      return continueWithoutScan(after: nil)

    case .interrupted:
      return nil

    case .match:
      guard isTyping else { return .match }
      stage = .awaitingEnter(until: Deadline(seconds: Self.enterTimeoutSeconds))
      display.showAbove(ModuleMessage.pressEnter.bytes())
      return nil

    case .failed(let refusal):
      scan.cancel()
      return continueWithoutScan(after: refusal)
    }
  }

  private func continueWithoutScan(after refusal: ScanRefusal?) -> TerminalPromptEnd? {
    stage = .passwordOnly
    if let refusal {
      if refusal.reason.mayPassByItself { stage = .betweenScans }
      show(refusal)
    }
    // The host's own prompt discards what was typed before it. So it takes over only if nothing can be lost.
    if !display.isDrawn, !isTyping { return .leftToHost }
    display.draw()
    return nil
  }

  private func show(_ refusal: ScanRefusal) {
    let text = refusal.reason == .timedOut ? ModuleMessage.pressEnterToScanAgain.bytes() : refusal.text
    if text == pam.state.shownRefusal { return }
    pam.state.shownRefusal = text
    display.showAbove(text)
  }

  private var isTyping: Bool {
    !line.isEmpty || terminal.hasUnreadInput()
  }
}
