import FingerKey
import FingerKeyMessages

extension TouchRequest {
  package var heading: Message {
    if turnsSignInOn {
      return WindowMessage.turnOnHeading
    }
    if creates {
      return PromptWindowMessage.setUpAppHeading
    }
    if service != nil {
      return PromptWindowMessage.authenticationHeading
    }
    return PromptWindowMessage.fingerprintHeading
  }

  /// Anyone can choose a program's name, so the prompt shows this only together with `origin`.
  package var programName: String {
    if isSandboxed {
      return program
    }
    let fileName = program.split(separator: "/").last
    return String(fileName ?? "")
  }

  /// Where the program is. It is empty if that would only repeat the name.
  package var origin: String {
    if isSandboxed {
      return PromptWindowMessage.flatpakApp.text
    }
    if program == programName {
      return ""
    }
    return program
  }

  /// What the touch would release, under the name that the caller gave.
  package var subject: String? {
    if let app {
      return appMessages(for: kind).promptSubject(app: app).text
    }
    if let service {
      return PromptWindowMessage.signInTo(service: service).text
    }
    return nil
  }

  /// Whether the prompt should ask for the account password after this request was refused.
  package func offersPassword(after refusal: Refusal) -> Bool {
    guard refusal.reason.isLiftedByPassword else { return false }
    // A PAM host asks for the account password itself.
    if service != nil { return false }
    // Turning sign-in on begins with the account password.
    if turnsSignInOn { return false }
    return true
  }

  private var turnsSignInOn: Bool {
    guard let kind else { return false }
    switch kind {
    case .signIn: return creates
    case .token, .key: return false
    }
  }
}
