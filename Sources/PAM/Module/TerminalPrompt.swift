import CFingerKeyPAMModule

/// Touch or type at one prompt.
///
/// A question put through the host's conversation cannot be withdrawn when the finger matches, so the module reads
/// the terminal itself, on the host's own thread, and leaves the check of a typed password to the modules below.
final class TerminalPrompt {
  private enum Ending { case match, password, fallThrough, interrupted, suspended }

  private enum Stage {
    case scanning(Scan)
    /// The finger matched while a password was being typed. Its rest must not reach the shell.
    case awaitingEnter(until: Deadline)
    case passwordOnly
  }

  private let host: PAMHandle
  private let terminal: ControllingTerminal
  private let signals: HeldSignals
  private let line: TypedLine = TypedLine()
  private let prompt: Bytes
  private var stage: Stage = .passwordOnly
  private var isDrawn: Bool = false
  /// The prompt waits this long for the hint that belongs above it. Typing works from the start.
  private let drawAt: Deadline = Deadline(seconds: ServiceConnection.isFlooded ? 0 : 1)

  static func run(in host: PAMHandle) -> Verdict {
    while let terminal = ControllingTerminal(), let signals = HeldSignals() {
      let ending =
        terminal.beginPrompt(lockedThrough: host.terminalName, signals: signals)
        ? TerminalPrompt(host, terminal, signals).converse() : ending(for: signals.request) ?? .fallThrough
      terminal.endPrompt(discardingInput: ending == .interrupted || ending == .suspended)
      signals.release()
      switch ending {
      case .match: return .match
      case .password, .fallThrough: return .fallThrough
      case .interrupted: return .abort
      case .suspended: continue  // The job has been resumed by now, perhaps in the background.
      }
    }
    return .fallThrough
  }

  private init(_ host: PAMHandle, _ terminal: ControllingTerminal, _ signals: HeldSignals) {
    self.host = host
    self.terminal = terminal
    self.signals = signals
    prompt = host.isSudo ? Bytes("[sudo] password for ".utf8) + host.user + ": ".utf8 : Bytes("Password: ".utf8)
  }

  private func converse() -> Ending {
    var ending: Ending?
    if let scan = Scan(for: host) { stage = .scanning(scan) } else { ending = endScan(saying: nil) }
    while ending == nil { ending = Self.ending(for: signals.request) ?? readTerminal() ?? advance() }
    if case .scanning(let scan) = stage { scan.cancel(passwordChosen: ending == .password) }
    if ending == .password { host.pass(on: line) }
    if isDrawn { terminal.show(line: []) }
    return ending ?? .fallThrough
  }

  private static func ending(for request: HeldSignals.Request?) -> Ending? {
    request.map { $0 == .end ? .interrupted : .suspended }
  }

  private func readTerminal() -> Ending? {
    switch (terminal.read(into: line), stage) {
    case (.nothingMore, _): nil
    case (.end, _): .interrupted
    case (.line, .awaitingEnter(let deadline)) where !deadline.hasPassed: .match
    case (.line, .scanning) where line.isEmpty: nil
    case (.line, _): .password
    }
  }

  /// Handles one event of the present stage, or sleeps until there may be one.
  private func advance() -> Ending? {
    let others = [terminal.readiness, signals.readiness]
    switch stage {
    case .scanning(let scan):
      if let event = scan.next() { return handle(event, of: scan) }
      if drawAt.hasPassed { draw() }
      scan.wait(until: isDrawn ? .never : drawAt, orFor: others)
    case .awaitingEnter(let deadline) where deadline.hasPassed:
      stage = .passwordOnly
      say(Bytes("No Enter came, so the touch no longer counts; finish typing your password.".utf8))
    case .awaitingEnter(let deadline): deadline.wait(for: others)
    case .passwordOnly: Deadline.never.wait(for: others)
    }
    return nil
  }

  private func handle(_ event: Scan.Event, of scan: Scan) -> Ending? {
    switch event {
    case .progress(let text, _):
      host.memory.shownRefusal = []
      if say(text) { return nil }
      scan.cancel()
      return endScan(saying: nil)
    case .match:
      guard isTyping else { return .match }
      stage = .awaitingEnter(until: Deadline(seconds: 10))
      say(Bytes("The finger matched; press Enter to go on.".utf8))
      return nil
    case .over(let sentence):
      scan.cancel()
      return endScan(saying: sentence)
    }
  }

  /// The host's own prompt takes over only while that can lose nothing: it discards what was typed before it.
  private func endScan(saying sentence: Bytes?) -> Ending? {
    stage = .passwordOnly
    if let sentence, sentence != host.memory.shownRefusal {
      host.memory.shownRefusal = sentence
      say(sentence)
    }
    guard isDrawn || isTyping else { return .fallThrough }
    draw()
    return nil
  }

  private var isTyping: Bool { !line.isEmpty || terminal.holdsTypedText() }

  /// Puts a line where the prompt was, and the prompt below it. Spaces erase on every kind of terminal.
  @discardableResult
  private func say(_ text: Bytes) -> Bool {
    let erase = isDrawn ? Bytes("\r".utf8) + Bytes(repeating: UInt8(ascii: " "), count: prompt.count) + "\r".utf8 : []
    isDrawn = true
    return terminal.write(erase + text + "\r\n".utf8 + prompt)
  }

  private func draw() {
    if !isDrawn { terminal.write(prompt) }
    isDrawn = true
  }
}
