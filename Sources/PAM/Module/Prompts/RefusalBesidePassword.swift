/// How long the question for the password waits for the reason. The user has not begun to type yet.
private let explanationMilliseconds: Int64 = 200

/// In the password's stack of GDM or KDE, says why the finger's stack beside it is refused.
///
/// Both hosts remove a message of the finger's stack as soon as that stack ends. A message from here stays on the
/// screen, and counts as no failed try.
func explainRefusalOfFingerStack(in pam: PAMHandle) {
  guard let fingerService = pam.host.fingerService else { return }
  if pam.isSilent { return }
  if pam.user.isEmpty { return }
  if ServiceConnection.isFlooded { return }
  guard pam.mode(of: Bytes(fingerService.utf8)) == .fingerOnly else { return }
  guard let connection = ServiceConnection() else { return }

  let wasSent = connection.send(
    .explainSignIn,
    arguments: [.text(Bytes(fingerService.utf8)), .options(pam.originOptions)])
  guard wasSent else { return }

  let probe = ServiceProbe(waitingOn: connection)
  guard let reply = connection.waitForReply(until: Deadline(milliseconds: explanationMilliseconds)) else {
    pam.state.probe = probe
    return
  }
  guard reply.isMethodReturn else { return }

  let details = reply.readDetails()
  // A user who has not enabled the finger never sees a message about it.
  guard details.isSet(.enabled) else { return }
  guard let reason = details.reason else { return }
  // At a lock screen the finger's stack shows such a reason, and takes it back when the scan resumes.
  if reason.mayPassByItself, !details.isSet(.atGreeter) { return }

  guard let message = reason.shortMessage else { return }
  _ = pam.show(message.bytes(), asError: false)
}
