import CFingerKeyPAMModule

/// How the first line ends.
enum Verdict {
  case match
  /// The modules below decide.
  case fallThrough
  /// This try ends here, and no password module counts it as a wrong password.
  case abort

  /// Stepping aside is not `PAM_IGNORE`. The shipped control ignores both, but a finger-only stack says `required`,
  /// and there an ignored line would let anyone in on the success of the lines around it.
  var code: Int32 {
    switch self {
    case .match: PAM_SUCCESS
    case .fallThrough: PAM_AUTHINFO_UNAVAIL
    case .abort: PAM_CONV_ERR
    }
  }
}

/// The seconds that a scan may last in a host that cannot take a password meanwhile.
private let shortWait: UInt32 = 10

/// The line above the password modules: offers the finger in the way that suits the host.
func offerFinger(in host: PAMHandle) -> Verdict {
  host.memory.matched = false
  host.memory.serviceDidNotRespond = false
  host.memory.skipsNote = false
  guard let mode = host.mode, !host.hasOwnPrompt else { return .fallThrough }
  guard host.askForUser() else { return .abort }
  // To the service, no name would mean the caller's own.
  guard !host.user.isEmpty else { return .fallThrough }
  let verdict: Verdict =
    switch mode {
    case .terminal: host.password == nil ? TerminalPrompt.run(in: host) : .fallThrough
    case .fingerOnly: announcedScan(in: host, beforePassword: false)
    case .fingerThenPassword: host.password == nil ? announcedScan(in: host, beforePassword: true) : .fallThrough
    case .emptyPassword: scanAfterEmptyAnswer(in: host)
    }
  host.memory.matched = verdict == .match
  return verdict
}

/// A scan that goes on only while the user can be told of it.
private func announcedScan(in host: PAMHandle, beforePassword: Bool) -> Verdict {
  let terminal = host.runsCommands ? ControllingTerminal() : nil
  guard host.runsCommands ? terminal != nil : !host.isSilent,
    let scan = Scan(for: host, timeout: beforePassword ? shortWait : nil, holdsUpPassword: beforePassword)
  else {
    return .fallThrough
  }
  let matched = follow(scan) { text, isError in terminal?.show(line: text) ?? host.show(text, asError: isError) }
  return matched ? .match : .fallThrough
}

/// The empty answer is the user's own request for a scan, so it runs even in a locker that shows no messages.
private func scanAfterEmptyAnswer(in host: PAMHandle) -> Verdict {
  guard host.askForPassword() else { return .abort }
  guard host.password?.isEmpty == true, let scan = Scan(for: host, timeout: shortWait) else { return .fallThrough }
  let matched = follow(scan) { text, isError in
    _ = host.show(text, asError: isError)
    return true
  }
  // Passed on, the empty answer would be a strike for pam_faillock. For anyone else it may be their real password.
  return matched ? .match : scan.fingerprintWasOffered ? .abort : .fallThrough
}

/// Runs a scan to its end, or until `show` fails. True for a match.
private func follow(_ scan: Scan, show: (Bytes, _ isError: Bool) -> Bool) -> Bool {
  defer { scan.cancel() }
  while true {
    switch scan.next() {
    case nil: scan.wait()
    // GNOME counts each error message as a failed try, so a bad scan is not sent as one.
    case .progress(let text, let isMiss): guard show(text, isMiss) else { return false }
    case .match: return true
    case .over(let sentence):
      if let sentence { _ = show(sentence, true) }
      return false
    }
  }
}
