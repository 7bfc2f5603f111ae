/// Runs the finger line, which is above the password modules. It offers the finger in the host's mode.
func offerFinger(in pam: PAMHandle) -> FingerLineResult {
  pam.state.beginTry()
  // An earlier try may have matched and then failed in another module. This one may end with a password.
  KWallet.removeVariable(in: pam)

  // sudo-rs starts another try after Ctrl-D at our prompt, although it stops after Ctrl-D at its own.
  if pam.state.inputHasEnded, pam.host.isSudo { return .abortAllTries }
  // A PAM service without a mode never gets the finger.
  guard let mode = pam.mode else { return PasswordBesideFingerStack.run(in: pam) }
  // A program or a script supplies the password, or waits for a prompt of its own.
  if pam.mayBypassTerminalPrompt { return .fallThrough }
  // The question for the user's name was interrupted.
  guard pam.askForUser() else { return .abort }
  // The service would take an empty name to mean the caller.
  if pam.user.isEmpty { return .fallThrough }

  let result = offerFinger(in: pam, mode: mode)
  pam.state.matched = result == .success
  // No password will be typed after a match, or in a finger-only stack.
  if pam.state.matched || mode == .fingerOnly {
    KWallet.preventQuestion(in: pam)
  }
  return result
}

private func offerFinger(in pam: PAMHandle, mode: PromptMode) -> FingerLineResult {
  let earlierModuleHasAsked = pam.password != nil
  switch mode {
  case .terminal:
    if earlierModuleHasAsked { return .fallThrough }
    return TerminalPrompt.run(in: pam)

  case .polkit:
    if earlierModuleHasAsked { return .fallThrough }
    return promptThroughPolkitAgent(in: pam)

  case .fingerOnly:
    return FingerOnlyPrompt.run(in: pam)

  case .fingerThenPassword:
    if earlierModuleHasAsked { return .fallThrough }
    return scanBeforePassword(in: pam)

  case .emptyPassword:
    return scanAfterEmptyPassword(in: pam)
  }
}
