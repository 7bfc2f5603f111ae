/// The finger line in the password's stack of GDM or KDE. The host scans in another stack at the same time.
struct PasswordBesideFingerStack {
  /// How long the question for the password waits for the service. The user has not begun to type yet.
  private static let explanationMilliseconds: Int64 = 200

  private let pam: PAMHandle
  /// The call that asks the service whether the finger's stack is refused.
  private let explanation: ServiceProbe

  /// It does nothing in any other PAM service.
  static func run(in pam: PAMHandle) -> FingerLineResult {
    guard let line = PasswordBesideFingerStack(pam: pam) else { return .fallThrough }
    if let details = line.explanation.details(until: Deadline(milliseconds: explanationMilliseconds)) {
      // A user who has not enabled the finger never sees a message about it.
      guard details.isSet(.enabled) else { return .fallThrough }
      line.showRefusal(in: details)
    } else {
      pam.state.probe = line.explanation
    }

    guard pam.host.answersEmptyAtExit else { return .fallThrough }
    return line.askForPassword()
  }

  private init?(pam: PAMHandle) {
    guard let fingerService = pam.host.fingerService else { return nil }
    if pam.isSilent { return nil }
    if pam.user.isEmpty { return nil }
    if ServiceConnection.isFlooded { return nil }
    guard pam.mode(of: Bytes(fingerService.utf8)) == .fingerOnly else { return nil }

    guard let connection = ServiceConnection() else { return nil }
    let wasSent = connection.send(
      .explainSignIn,
      arguments: [.text(Bytes(fingerService.utf8)), .options(pam.originOptions)])
    guard wasSent else { return nil }
    self.pam = pam
    explanation = ServiceProbe(waitingOn: connection)
  }

  /// Both hosts remove a message of the finger's stack as soon as that stack ends. A message from here stays on the
  /// screen, and counts as no failed try.
  private func showRefusal(in details: BusDetails) {
    guard let reason = details.reason else { return }
    // At a lock screen the finger's stack shows such a reason, and takes it back when the scan resumes.
    if reason.mayPassByItself, !details.isSet(.atGreeter) { return }

    guard let message = reason.shortMessage else { return }
    _ = pam.show(message.bytes(), asError: false)
  }

  /// Keeps an empty answer from the modules below. pam_faillock would count one for every unlock by a touch.
  private func askForPassword() -> FingerLineResult {
    guard pam.askForPassword() else { return .abort }
    guard let password = pam.password, password.isEmpty else { return .fallThrough }

    // Unless sign-in is valid, the empty answer may be the real password.
    guard explanation.isAnswered() else { return .fallThrough }
    guard let details = explanation.details(until: .now), details.isSet(.enabled) else { return .fallThrough }
    if let reason = details.reason, !reason.impliesAccountHasPassword { return .fallThrough }
    return .abort
  }
}
