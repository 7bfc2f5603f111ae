/// How long a scan may last in a host that cannot take a password at the same time.
private let shortScanSeconds: UInt32 = 10

/// Runs the first `auth` line, which is above the password modules. It offers the finger in the host's mode.
func offerFinger(in pam: PAMHandle) -> FingerLineResult {
  pam.state.beginTry()

  // A PAM service without a mode never gets the finger.
  guard let mode = pam.mode else { return .fallThrough }
  // A program or a script supplies sudo's password, or waits for a prompt of its own.
  if pam.mayNotUseUsualPrompt { return .fallThrough }
  // The question for the user's name was interrupted.
  guard pam.askForUser() else { return .abort }
  // The service would take an empty name to mean the caller.
  if pam.user.isEmpty { return .fallThrough }

  let result = offerFinger(in: pam, mode: mode)
  pam.state.matched = result == .success
  return result
}

private func offerFinger(in pam: PAMHandle, mode: PromptMode) -> FingerLineResult {
  switch mode {
  case .terminal:
    // An earlier module has asked for the password already.
    if pam.password != nil { return .fallThrough }
    return TerminalPrompt.run(in: pam)

  case .fingerOnly:
    return scanWithMessages(in: pam, timeoutSeconds: nil, delaysPassword: false)

  case .fingerThenPassword:
    // An earlier module has asked for the password already.
    if pam.password != nil { return .fallThrough }
    return scanWithMessages(
      in: pam,
      timeoutSeconds: shortScanSeconds,
      delaysPassword: true)

  case .emptyPassword:
    return scanAfterEmptyPassword(in: pam)
  }
}

/// Runs a scan that continues only while its messages can be shown to the user.
private func scanWithMessages(
  in pam: PAMHandle,
  timeoutSeconds: UInt32?,
  delaysPassword: Bool
) -> FingerLineResult {
  var terminal: ControllingTerminal?
  if pam.host.needsTerminalOutput {
    terminal = ControllingTerminal()
    if terminal == nil { return .fallThrough }
  } else if pam.isSilent {
    return .fallThrough
  }

  let scan = FingerScan(
    for: pam,
    timeoutSeconds: timeoutSeconds,
    delaysPassword: delaysPassword)
  guard let scan else { return .fallThrough }

  let matched = waitForMatch(in: scan) { text, isError in
    if let terminal { return terminal.show(line: text) }
    return pam.show(text, asError: isError)
  }
  if matched { return .success }
  return .fallThrough
}

/// Asks for the password, and runs a scan if the answer is empty.
private func scanAfterEmptyPassword(in pam: PAMHandle) -> FingerLineResult {
  guard pam.askForPassword() else { return .abort }
  guard let password = pam.password else { return .fallThrough }
  guard password.isEmpty else { return .fallThrough }

  let scan = FingerScan(for: pam, timeoutSeconds: shortScanSeconds)
  guard let scan else { return .fallThrough }

  let matched = waitForMatch(in: scan) { text, isError in
    _ = pam.show(text, asError: isError)
    // The user asked for this scan, so it continues even in a locker that shows no messages.
    return true
  }

  if matched { return .success }
  // pam_faillock would count the empty password as a failed attempt.
  if scan.fingerprintWasOffered { return .abort }
  // For a user who does not use the finger, the empty answer may be the real password.
  return .fallThrough
}

/// Runs a scan to its end, or until `show` returns false.
///
/// - Returns: Whether the finger matched.
private func waitForMatch(
  in scan: FingerScan,
  show: (_ text: Bytes, _ isError: Bool) -> Bool
) -> Bool {
  defer { scan.cancel() }
  while true {
    guard let event = scan.receiveEvent() else {
      scan.wait()
      continue
    }
    switch event {
    case .progress(let text, let isMiss):
      // GNOME counts each error message as a failed try, so an unreadable scan is not sent as an error.
      let isError = isMiss
      guard show(text, isError) else { return false }
    case .match:
      return true
    case .failed(let text):
      let isError = true
      if let text { _ = show(text, isError) }
      return false
    }
  }
}
