import FingerKey
import FingerKeyMessages

extension TouchRequest {
  package var heading: Message {
    if let passkeyOperation {
      return passkeyOperation.heading
    }
    if turnsSignInOn {
      return WindowMessage.turnOnHeading
    }
    if resumes {
      return LastingWindowMessage.resumeHeading
    }
    if isAboutSSHKey {
      return sshHeading
    }
    if creates {
      return PromptWindowMessage.setUpAppHeading
    }
    if service != nil {
      return PromptWindowMessage.authenticationHeading
    }
    return PromptWindowMessage.fingerprintHeading
  }

  /// What the touch approves, in the service's words or in ours. It must be shown in full.
  package var effect: String? {
    resumes ? LastingWindowMessage.touchResumes.text : request
  }

  /// Anyone can choose a program's name, so the prompt shows this only together with `origin`.
  package var programName: String {
    if isSandboxed {
      return program
    }
    return programText(Self.fileName(of: program), startedBy: startedBy.map(Self.fileName))
  }

  /// Where the program is. It is empty if that would only repeat the name.
  package var origin: String {
    if isSandboxed {
      return PromptWindowMessage.flatpakApp.text
    }
    if program == Self.fileName(of: program) {
      return ""
    }
    return program
  }

  /// Where the program is that has run it. It is empty if there is no other.
  package var starterOrigin: String {
    guard let startedBy, startedBy != program else { return "" }
    return startedBy
  }

  /// What the touch would release, under the name that the caller gave.
  package var subject: String? {
    // The site has a card of its own.
    if passkeyOperation != nil { return nil }
    if isAboutSSHKey {
      // A request to sign names its key itself.
      guard creates, let app else { return nil }
      return SSHKeyWindowMessage.newKey(name: app).text
    }
    if let app {
      return appMessages(for: kind).promptSubject(app: app).text
    }
    if let service {
      return PromptWindowMessage.signInTo(service: service).text
    }
    return nil
  }

  /// Whether the caller may have a way to go on without the touch.
  package var canUsePasswordInstead: Bool {
    if resumes { return false }
    if isAboutSSHKey { return !creates }
    return true
  }

  /// Whether the prompt should ask for the account password after this request was refused.
  package func offersPassword(after refusal: Refusal) -> Bool {
    guard refusal.reason.isLiftedByPassword else { return false }
    // The service asks for the password itself, in a new prompt.
    if passkeyOperation != nil { return false }
    // A PAM host asks for the account password itself.
    if service != nil { return false }
    // Turning sign-in on and resuming begin with the account password.
    if turnsSignInOn || resumes { return false }
    return true
  }

  /// The heading and the text of the step that asks for the account password after this request was refused.
  package func unlockOffer(after refusal: Refusal) -> (heading: Message, text: String) {
    let nextStep = WindowMessage.enterPasswordToUnlock
    guard refusal.has(LastingMessage.idle) else {
      return (refusal.unlockHeading, [refusal.desktopMessage, nextStep.text].joined(separator: " "))
    }
    let cause = isAboutSSHKey ? SSHKeyWindowMessage.keyIsIdle : LastingWindowMessage.tokenIsIdle
    return (SettingsWindowMessage.passwordNeededTitle, [cause, nextStep].text)
  }

  private var isAboutSSHKey: Bool {
    storedKind == .sshKey
  }

  private var sshHeading: Message {
    if creates { return SSHKeyWindowMessage.createHeading }
    if isForwarded { return SSHKeyWindowMessage.forwardedHeading }
    return SSHKeyWindowMessage.useHeading
  }

  private static func fileName(of path: String) -> String {
    String(path.split(separator: "/").last ?? "")
  }

  private var turnsSignInOn: Bool {
    guard let kind else { return false }
    switch kind {
    case .signIn: return creates
    case .token, .key: return false
    }
  }
}
