/// How a sign-in ended. Whatever goes wrong, the next step is the app's password.
public enum Outcome<Value: Sendable>: Sendable {
  /// The user is signed in.
  case signedIn(Value)
  /// The user is not signed in. Ask for the app's password.
  case usePassword(Fallback)
}
