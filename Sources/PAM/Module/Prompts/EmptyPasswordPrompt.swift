/// How long a user who has pressed Enter alone waits for a service that is still starting.
private let slowStartSeconds: Int64 = 10

/// Asks for the password, and runs a scan if the answer is empty.
///
/// The user has asked for this scan, so it continues even in a locker that shows no messages.
func scanAfterEmptyPassword(in pam: PAMHandle) -> FingerLineResult {
  // At the first login the service still has to start, which a typed password must not wait for.
  if pam.host.isLoginProgram {
    pam.state.probe = ServiceProbe.ping()
  }
  guard pam.askForPassword() else { return .abort }
  guard let password = pam.password else { return .fallThrough }
  guard password.isEmpty else { return .fallThrough }

  pam.state.probe = nil
  let options = optionsAfterEmptyPassword(in: pam)
  guard let scan = FingerScan(for: pam, options: options) else { return .fallThrough }
  defer { scan.cancel() }

  let mayShowErrors = !pam.host.takesErrorMessageAsFailure
  let mayShowProgress = !pam.host.waitsAtEachMessage
  while true {
    switch scan.waitForEvent() {
    case .waiting(let text), .retry(let text):
      if mayShowProgress { _ = pam.show(text, asError: false) }
    case .miss(let text):
      if mayShowProgress { _ = pam.show(text, asError: mayShowErrors) }
    case .interrupted:
      continue
    case .match:
      return .success
    case .failed(let refusal):
      // For a user who does not use the finger, the empty answer may be the real password.
      guard let refusal else { return .fallThrough }
      if let message = shortMessage(for: refusal.reason, after: scan) {
        _ = pam.show(message.bytes(), asError: mayShowErrors)
      }
      // pam_unix would log the empty answer as a wrong password, and pam_faillock would count it.
      if scan.hasAskedForFinger { return .abort }
      if refusal.reason.impliesAccountHasPassword { return .abort }
      return .fallThrough
    }
  }
}

private func optionsAfterEmptyPassword(in pam: PAMHandle) -> ScanOptions {
  var options = ScanOptions(firstAnswerDeadline: ServiceConnection.usualDeadline)
  // At the first login the service may still be starting, and this user has chosen the finger.
  if pam.expectsFinger {
    options.firstAnswerDeadline = Deadline(seconds: slowStartSeconds)
  }
  // A greeter drops a password that is entered during the scan, and after a miss that is what people do.
  if pam.host.isLoginProgram {
    options.attempts = 1
  }
  return options
}

private func shortMessage(for reason: Reason, after scan: FingerScan) -> ModuleMessage? {
  // The scan's last allowed touch was a miss.
  if reason == .tooManyAttempts, scan.hasAskedForFinger { return .notRecognized }
  return reason.shortMessage
}
