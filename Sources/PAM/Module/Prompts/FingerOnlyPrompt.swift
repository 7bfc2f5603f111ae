/// Listens for a finger at a lock screen or a greeter, which asks for the password in another PAM stack.
///
/// GNOME and KDE do not run this stack again once it has reported itself unavailable. So the call stays open, and the
/// service scans again after each interruption.
///
/// Messages are few and short. GNOME holds back both the password and the unlock for 48 ms per character.
struct FingerOnlyPrompt {
  private enum ScanEnd {
    case match
    /// The finger is refused, or the host no longer takes messages.
    case refused
    case serviceWasLost
  }

  /// How often in a row the service is asked again after it was lost. The bus starts it each time.
  private static let mostReconnections: Int = 3
  private static let reconnectionDelayMilliseconds: Int64 = 300
  /// How long the call stays open after its last message, in a host that shows messages only during the call.
  private static let readingSeconds: Int64 = 2

  private let pam: PAMHandle
  private var hintIsShown: Bool = false
  /// Until the service has accepted a call, it is not asked again. It may be unable to start.
  private var wasAccepted: Bool = false
  private var reconnectionsLeft: Int = mostReconnections

  static func run(in pam: PAMHandle) -> FingerLineResult {
    // There is no scan that the user cannot be told about.
    if pam.isSilent { return .fallThrough }

    var prompt = FingerOnlyPrompt(pam: pam)
    while true {
      switch prompt.scanOnce() {
      case .match:
        return .success
      case .refused:
        return .fallThrough
      case .serviceWasLost:
        guard prompt.wasAccepted else { return .fallThrough }
        guard prompt.reconnectionsLeft > 0 else { return .fallThrough }
        prompt.reconnectionsLeft -= 1
        Deadline(milliseconds: reconnectionDelayMilliseconds).sleep()
      }
    }
  }

  private mutating func scanOnce() -> ScanEnd {
    var options = ScanOptions(firstAnswerDeadline: ServiceConnection.deadlineForSlowStart)
    options.keepsListening = true
    guard let scan = FingerScan(for: pam, options: options) else { return .serviceWasLost }
    defer { scan.cancel() }

    while true {
      if let end = handle(scan.waitForEvent(), of: scan) { return end }
    }
  }

  /// Returns nil if the scan continues.
  private mutating func handle(_ event: FingerScanEvent, of scan: FingerScan) -> ScanEnd? {
    switch event {
    case .waiting(let hint):
      reconnectionsLeft = Self.mostReconnections
      if hintIsShown { return nil }
      hintIsShown = true
      guard pam.show(hint, asError: false) else { return .refused }
    case .retry:
      guard showError(.scanAgain, in: scan) else { return .refused }
    case .miss:
      guard showError(.notRecognized, in: scan) else { return .refused }
    case .interrupted(let reason):
      reconnectionsLeft = Self.mostReconnections
      guard let message = reason.shortMessage, !scan.isAtGreeter else { return nil }
      // The hint has to replace this message when the scan resumes.
      hintIsShown = false
      guard showError(message, in: scan) else { return .refused }
    case .match:
      return .match
    case .failed(let refusal):
      if scan.userHasSignIn { wasAccepted = true }
      if scan.serviceWasLost { return .serviceWasLost }
      if let refusal { showFinal(refusal.reason, of: scan) }
      return .refused
    }
    return nil
  }

  private func showFinal(_ reason: Reason, of scan: FingerScan) {
    guard let message = reason.shortMessage else { return }
    // The password's stack shows such a reason, where it stays on the screen.
    let isShownBesidePassword = !scan.hasAskedForFinger && !reason.isAboutReader
    if isShownBesidePassword, pam.host.holdsPasswordForMessages { return }

    guard showError(message, in: scan) else { return }
    if pam.host.hidesMessagesAfterCall, !isShownBesidePassword {
      Deadline(seconds: Self.readingSeconds).sleep()
    }
  }

  /// Returns false if the host could not show the message.
  private func showError(_ message: ModuleMessage, in scan: FingerScan) -> Bool {
    // GDM's greeter counts each error message as one of its three password tries.
    if scan.isAtGreeter { return true }
    return pam.show(message.bytes(), asError: true)
  }
}
