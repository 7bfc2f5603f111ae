/// Runs the after-password line, which is below the password modules.
///
/// Reaching this line does not prove that the password was right, so the service checks the password itself.
func reportPassword(in pam: PAMHandle) {
  pam.state.signInNoteIsPending = false
  guard let password = pam.password, !password.isEmpty else { return }
  guard let connection = connectionForReport(in: pam) else { return }
  guard let details = noteSignIn(in: pam, on: connection) else { return }
  if details.isSet(.passwordWouldUnlock) {
    unlock(with: password, in: pam, on: connection)
  }
}

/// Ends a finger line that has the argument `report-password`, and has had no match.
///
/// The modules below have yet to check the password, so the service only gets it if it could end a lock-out. The
/// sign-in itself is reported by `reportSignInIfPending`.
func reportPasswordBeforeItsCheck(in pam: PAMHandle) -> FingerLineResult {
  if pam.password == nil {
    guard let advice = adviceBeforePassword(in: pam) else { return .fallThrough }
    // For anyone else, the modules below ask their own questions.
    guard advice.isSet(.enabled) || advice.isSet(.passwordWouldUnlock) else { return .fallThrough }
    guard pam.askForPassword() else { return .abort }
  }
  guard let password = pam.password, !password.isEmpty else { return .fallThrough }

  // A lock screen's other stack may have counted misses while the question was open.
  guard let advice = adviceBeforePassword(in: pam), advice.isSet(.passwordWouldUnlock) else { return .fallThrough }
  if let connection = ServiceConnection() {
    unlock(with: password, in: pam, on: connection)
  }
  return .fallThrough
}

/// Runs in `pam_sm_setcred`, which a host calls once the stack has passed.
func reportSignInIfPending(in pam: PAMHandle) {
  guard pam.state.signInNoteIsPending else { return }
  pam.state.signInNoteIsPending = false
  guard let connection = connectionForReport(in: pam) else { return }
  _ = noteSignIn(in: pam, on: connection)
}

/// Runs the line in the `password` stack.
func reportPasswordChange(in pam: PAMHandle) {
  if pam.user.isEmpty { return }
  guard let connection = ServiceConnection() else { return }

  let options: [BusOption] = [.text(.user, pam.user)]
  _ = connection.call(.notePasswordChange, arguments: [.options(options)])
}

/// Tells the service that the stack was passed without the finger, and shows its notice.
private func noteSignIn(in pam: PAMHandle, on connection: ServiceConnection) -> BusDetails? {
  let terminal = terminalForNotice(in: pam)
  guard let details = callNoteSignIn(with: .flag(.canShow, terminal != nil), in: pam, on: connection) else {
    return nil
  }
  // The finger line may have shown the same text already.
  let notice = details.translatedText(.notice, sentences: .noticeMessages) ?? []
  if !notice.isEmpty, notice != pam.state.shownRefusal {
    terminal?.show(line: notice)
  }
  return details
}

private func adviceBeforePassword(in pam: PAMHandle) -> BusDetails? {
  guard let connection = connectionForReport(in: pam) else { return nil }
  let advice = callNoteSignIn(with: .flag(.beforePassword, true), in: pam, on: connection)
  pam.state.signInNoteIsPending = advice != nil
  return advice
}

private func callNoteSignIn(with option: BusOption, in pam: PAMHandle, on connection: ServiceConnection) -> BusDetails?
{
  let reply = connection.call(
    .noteSignIn,
    arguments: [.text(pam.serviceName), .options(pam.originOptions + [option])],
    until: ServiceConnection.deadlineThatDelaysPassword)
  guard let reply else {
    // The password must not wait for it a second time.
    pam.state.serviceDidNotRespond = true
    return nil
  }
  return reply.readDetails()
}

private func unlock(with password: UnsafeRawBufferPointer, in pam: PAMHandle, on connection: ServiceConnection) {
  let options = pam.originOptions + [.text(.service, pam.serviceName)]
  _ = connection.call(.unlock, arguments: [.secret(password), .options(options)])
}

/// It is nil if the service need not be told, or cannot be told without holding the password up.
private func connectionForReport(in pam: PAMHandle) -> ServiceConnection? {
  let probe = pam.state.probe.take()
  guard needsReport(pam) else { return nil }
  // The service is frozen, or slow to start.
  if let probe, !probe.isAnswered() {
    pam.state.serviceDidNotRespond = true
    return nil
  }
  return ServiceConnection()
}

private func needsReport(_ pam: PAMHandle) -> Bool {
  // The user signed in with the finger.
  if pam.state.matched { return false }
  // The service did not answer the finger line, or stopped answering. It may be frozen, and the password
  // must not wait for it.
  if pam.state.serviceDidNotRespond { return false }
  // The service has said that it would do nothing.
  if pam.state.skipsPasswordReport { return false }
  // A remote login cannot end a lock-out, so the call is not needed.
  if pam.isClearlyRemote { return false }
  // The service would take an empty name to mean the caller.
  if pam.user.isEmpty { return false }
  return true
}

/// A dialog or a locker closes just after this line, so only a terminal shows a notice long enough to be read.
private func terminalForNotice(in pam: PAMHandle) -> ControllingTerminal? {
  guard pam.mode == .terminal else { return nil }
  if pam.mayBypassTerminalPrompt { return nil }
  return ControllingTerminal()
}
