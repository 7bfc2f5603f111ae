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

  /// Whether a prompt that asks for the account password is likely to follow this refusal of the touch.
  package func goesOnWithPassword(after refusal: Refusal) -> Bool {
    guard passkeyOperation != nil, !asksPassword else { return false }
    // The command and the settings window delete, and they have their own way to ask after a failed touch.
    if passkeyOperation == .delete { return refusal.reason == .passwordChosen }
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
