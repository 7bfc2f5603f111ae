import FingerKey
import FingerKeyMessages

/// Returns the labels for a credential, a request or an event that names an app.
func appMessages(for kind: CredentialKind?) -> any KindWindowMessages.Type {
  // A kind that this version does not know is shown as a token.
  switch kind ?? .token {
  case .token:
    TokenWindowMessage.self
  case .key:
    KeyWindowMessage.self
  case .signIn:
    // The service never names an app for system sign-in.
    TokenWindowMessage.self
  }
}
