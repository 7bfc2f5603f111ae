/// What the sign-in flows for apps say.
package enum FlowMessage {
  // MARK: The defaults of `FlowTexts`, whose wording is part of the public interface

  package static let miss: Message = Message(
    "flow.miss",
    "Authentication failed. Please try again.")

  package static let passwordButton: Message = Message(
    "flow.password-button",
    "Use Password Instead")

  package static let fallback: Message = Message(
    "flow.fallback",
    "Biometric login failed. Please sign in with your email and password.")

  package static let noFingerLeft: Message = Message(
    "flow.no-finger-left",
    "Biometric sign-in disabled. Please log in with password.")

  package static let noReader: Message = Message(
    "flow.no-reader",
    "Not available on this device")

  // MARK: Rejections by the app's server

  package static let passwordChanged: Message = Message(
    "flow.password-changed",
    "Your password has changed; sign in with the new one.")

  package static let accountLocked: Message = Message(
    "flow.account-locked",
    "Your account is locked; ask its provider to open it.")

  package static let resetRequired: Message = Message(
    "flow.reset-required",
    "Your password must be reset; reset it, then sign in.")

  package static let unknownCredential: Message = Message(
    "flow.unknown-credential",
    "The saved sign-in has ended; use your password.")

  // MARK: Refusals by a flow itself

  package static let needsFreshLogin: Message = Message(
    "flow.needs-fresh-login",
    "Turning the finger on needs a fresh login; sign in to the app with its password, then try again.")

  package static let tokenOfAnotherProgram: Message = Message(
    "flow.token-of-another-program",
    "This token was stored by another program; sign in and turn the finger on again.")

  package static let accountNameIsReserved: Message = Message(
    "flow.account-name-is-reserved",
    "That account name is kept for wallets; use another.")

  package static let notADataKey: Message = Message(
    "flow.not-a-data-key",
    "That is not a wallet's data key; unlock the wallet with its password.")

  package static func tokenOfAnotherFlow(app: String) -> Message {
    Message(
      "flow.token-of-another-flow",
      "{app} keeps a session, a wallet or a lasting token here already; give each its own app id.",
      ["app": app])
  }
}
