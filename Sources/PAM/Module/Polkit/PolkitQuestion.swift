/// Asks a polkit agent for the password, and scans while that question is open.
///
/// The helper's own conversation would block until the answer. So the module writes the question itself, and waits
/// for the agent and the service together. The modules below check a typed password.
final class PolkitQuestion {
  /// How long the question waits for a refusal. Most agents cannot be told of one once the question is open.
  private static let refusalWaitMilliseconds: Int64 = 40

  private let pam: PAMHandle
  private let agent: PolkitAgent
  private let answer: TypedLine = TypedLine()
  private var scan: FingerScan?
  private var mayScanAgain: Bool = false

  init(pam: PAMHandle, agent: PolkitAgent) {
    self.pam = pam
    self.agent = agent
  }

  func run() -> FingerLineResult {
    defer { scan?.cancel() }
    if let result = startScan() { return result }
    guard ask() else { return .abort }

    while true {
      if let result = readAnswer() { return result }
      if let result = advanceScan() { return result }
    }
  }

  // MARK: Steps. Each returns nil if the prompt continues.

  /// Where the finger cannot be offered, the modules below ask for the password in the usual way.
  private func startScan() -> FingerLineResult? {
    guard let scan = FingerScan(for: pam, options: .besidePassword(in: pam)) else { return .fallThrough }
    self.scan = scan

    switch scan.waitForEvent(until: Deadline(milliseconds: Self.refusalWaitMilliseconds)) {
    case .failed(let refusal):
      if let refusal { showBeforeQuestion(refusal.text) }
      return .fallThrough
    case .match:
      // The user has not been asked yet, so the touch was not meant for this prompt.
      return .fallThrough
    case .waiting, .retry, .miss, .interrupted, nil:
      if scan.userHasSignIn || pam.expectsFinger { return nil }
      // The service may be only slow. If it answers in time, it can still be told about the password.
      pam.state.serviceDidNotRespond = false
      pam.state.probe = ServiceProbe.ping()
      return .fallThrough
    }
  }

  private func readAnswer() -> FingerLineResult? {
    switch agent.readAnswer(into: answer) {
    case .nothingMore:
      return nil
    case .endOfInput:
      return .abort
    case .endOfLine:
      if answer.isEmpty, scan != nil || mayScanAgain { return handleEnterAlone() }
      scan?.cancel(passwordChosen: true)
      pam.setPassword(answer)
      return .fallThrough
    }
  }

  /// Enter alone costs no password try. It starts another scan if the last one has ended.
  private func handleEnterAlone() -> FingerLineResult? {
    if scan == nil {
      mayScanAgain = false
      scan = FingerScan(for: pam, options: .besidePassword(in: pam))
    }
    // KDE's dialog still takes an answer, and shakes its field as for a wrong password if it is asked again.
    if agent.kind == .kde { return nil }
    guard ask() else { return .abort }
    return nil
  }

  /// Handles one event of the scan, or sleeps until there may be one or an answer.
  private func advanceScan() -> FingerLineResult? {
    guard let scan else {
      Deadline.never.wait(orFor: [agent.pollEntry])
      return nil
    }

    switch scan.receiveEvent() {
    case nil:
      scan.wait(orFor: [agent.pollEntry])
    case .waiting, .interrupted:
      break
    case .retry(let text), .miss(let text):
      showBesideQuestion(text)
    case .match:
      return .success
    case .failed(let refusal):
      scan.cancel()
      self.scan = nil
      mayScanAgain = refusal?.reason.mayPassByItself ?? false
      if let refusal { showBesideQuestion(refusal.text) }
    }
    return nil
  }

  // MARK: What each agent can show

  /// Returns false if the agent has gone.
  private func ask() -> Bool {
    switch agent.kind {
    case .gnome, .kde:
      showBeforeQuestion(ModuleMessage.touchOrType.bytes())
      return agent.ask(HostPrompt.ofPAM)
    case .lxde:
      return agent.ask(ModuleMessage.passwordOrTouchPrompt.bytes())
    case .text, .other:
      return agent.ask(ModuleMessage.passwordOrTouchAndEnterPrompt.bytes())
    }
  }

  private func showBeforeQuestion(_ text: Bytes) {
    switch agent.kind {
    case .gnome, .kde, .text:
      _ = pam.show(text, asError: false)
    case .lxde, .other:
      // The message could be a window that has to be closed before the password can be typed.
      break
    }
  }

  private func showBesideQuestion(_ text: Bytes) {
    // An agent that does not read on would take the helper's exit as a failure while this line is unread.
    guard agent.kind == .kde else { return }
    _ = pam.show(text, asError: true)
  }
}
