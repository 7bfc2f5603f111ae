/// Runs the after-password line, which is below the password modules.
///
/// Reaching this line does not prove that the password was right, so the service checks the password itself.
func reportPassword(in pam: PAMHandle) {
  let probe = pam.state.probe.take()
  guard needsReport(pam) else { return }
  guard let password = pam.password, !password.isEmpty else { return }
  // The service is frozen, or slow to start.
  if let probe, !probe.isAnswered() { return }
  guard let connection = ServiceConnection() else { return }

  let terminal = terminalForNotice(in: pam)
  let options = pam.originOptions + [.flag(.canShow, terminal != nil)]
  let reply = connection.call(
    .noteSignIn,
    arguments: [.text(pam.serviceName), .options(options)],
    until: ServiceConnection.deadlineThatDelaysPassword)
  guard let reply else { return }
  let details = reply.readDetails()

  if details.isSet(.passwordWouldUnlock) {
    let unlockOptions = pam.originOptions + [.text(.service, pam.serviceName)]
    _ = connection.call(
      .unlock,
      arguments: [.secret(password), .options(unlockOptions)])
  }

  guard let notice = details.text(.notice), !notice.isEmpty else { return }
  // The finger line has shown the same text already.
  if notice == pam.state.shownRefusal { return }
  terminal?.show(line: notice)
}

/// Runs the line in the `password` stack. A failed change stops above this line, or leaves no new password in PAM.
func reportPasswordChange(in pam: PAMHandle) {
  if pam.password == nil { return }
  if pam.user.isEmpty { return }
  guard let connection = ServiceConnection() else { return }

  let options: [BusOption] = [.text(.user, pam.user)]
  _ = connection.call(.notePasswordChange, arguments: [.options(options)])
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
