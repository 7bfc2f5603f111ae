import FingerKey
import FingerKeyMessages
import FingerKeyProtocol

extension TouchRequest {
  /// The site of a passkey request. It must be shown in full.
  package var site: String? {
    passkeyOperation == nil ? nil : app
  }

  package var effectCaption: Message {
    asksPassword ? PasskeyWindowMessage.passwordEffect : PromptWindowMessage.effect
  }

  /// The text above the password field of a request that asks for the account password.
  package var passwordInstruction: String {
    let instruction = PasskeyWindowMessage.enterPassword.text
    guard let cause else { return instruction }
    // The password does not end this suspension, so the user needs the next step in the service's message.
    if cause.reason == .enrollmentChanged || cause.reason == .passwordChanged {
      return [cause.message, instruction].joined(separator: " ")
    }
    return [PasskeyWindowMessage.fingerCannotBeUsed.text, cause.desktopMessage, instruction].joined(separator: " ")
  }

  /// Whether a prompt that asks for the account password is likely to follow this refusal of the touch.
  package func goesOnWithPassword(after refusal: Refusal) -> Bool {
    guard passkeyOperation != nil, !asksPassword else { return false }
    return PasskeyConnection.reasonsToAskPassword.contains(refusal.reason)
  }
}

extension PasskeyOperation {
  var heading: Message {
    switch self {
    case .create: PasskeyWindowMessage.createHeading
    case .signIn: PasskeyWindowMessage.signInHeading
    case .list: PasskeyWindowMessage.listHeading
    case .rename: PasskeyWindowMessage.renameHeading
    case .delete: PasskeyWindowMessage.deleteHeading
    case .select: PasskeyWindowMessage.selectHeading
    }
  }
}
