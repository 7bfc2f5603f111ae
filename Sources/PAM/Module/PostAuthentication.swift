/// The line below the password modules. Getting here proves nothing, so the service checks the password itself.
func reportPassword(in host: PAMHandle) {
  guard !host.memory.matched, !host.memory.serviceDidNotRespond, !host.memory.skipsNote, !host.isPlainlyRemote,
    !host.user.isEmpty,
    let password = host.password, !password.isEmpty, let connection = ServiceConnection()
  else { return }
  // A dialog or a locker is gone a moment after this, so only a terminal keeps a notice long enough to be read.
  let terminal = host.mode == .terminal && !host.hasOwnPrompt ? ControllingTerminal() : nil
  let reply = connection.ask("NoteSignIn", until: ServiceConnection.passwordsPatience) {
    $0.append(host.service) && $0.append(options: host.origin + [.flag("can-show", terminal != nil)])
  }
  guard let advice = reply?.readDetails() else { return }
  if advice.isSet("wants-password") {
    _ = connection.ask("Unlock") {
      $0.append(secret: password) && $0.append(options: host.origin + [.text("service", host.service)])
    }
  }
  if let notice = advice.text("notice"), !notice.isEmpty, notice != host.memory.shownRefusal {
    terminal?.show(line: notice)
  }
}

/// The line in the password stack. A failed change stops above it, or leaves no new password behind.
func reportPasswordChange(in host: PAMHandle) {
  guard host.password != nil, !host.user.isEmpty else { return }
  _ = ServiceConnection()?.ask("NotePasswordChange") { $0.append(options: [.text("user", host.user)]) }
}
