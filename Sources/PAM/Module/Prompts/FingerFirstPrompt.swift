/// Scans for a short time, and then leaves the question for the password to the modules below.
///
/// The scan continues only while its messages can be shown to the user.
func scanBeforePassword(in pam: PAMHandle) -> FingerLineResult {
  var terminal: ControllingTerminal?
  if pam.host.needsTerminalOutput {
    terminal = ControllingTerminal()
    if terminal == nil { return .fallThrough }
  } else if pam.isSilent {
    return .fallThrough
  }

  func show(_ text: Bytes, asError: Bool) -> Bool {
    if let terminal { return terminal.show(line: text) }
    return pam.show(text, asError: asError)
  }

  let options = ScanOptions(firstAnswerDeadline: ServiceConnection.deadlineThatDelaysPassword)
  guard let scan = FingerScan(for: pam, options: options) else { return .fallThrough }
  defer { scan.cancel() }

  while true {
    switch scan.waitForEvent() {
    case .waiting(let text), .retry(let text):
      guard show(text, asError: false) else { return .fallThrough }
    case .miss(let text):
      guard show(text, asError: true) else { return .fallThrough }
    case .interrupted:
      continue
    case .match:
      return .success
    case .failed(let refusal):
      if let refusal { _ = show(refusal.text, asError: true) }
      return .fallThrough
    }
  }
}
