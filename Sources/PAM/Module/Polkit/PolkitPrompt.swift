import CFingerKeyPAMModule

/// Offers the finger and the password together, in the way that the user's polkit agent allows.
func promptThroughPolkitAgent(in pam: PAMHandle) -> FingerLineResult {
  guard let agent = PolkitAgent(of: pam) else {
    // Another program runs polkit's stack. It is treated like any host in a terminal, or like any locker.
    if isatty(STDIN_FILENO) == 1 { return TerminalPrompt.run(in: pam) }
    return scanAfterEmptyPassword(in: pam)
  }

  if agent.kind == .text, agent.openTerminal() != nil {
    return TerminalPrompt.run(in: pam, for: agent)
  }
  return PolkitQuestion(pam: pam, agent: agent).run()
}
