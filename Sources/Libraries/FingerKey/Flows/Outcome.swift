import FingerKeyMessages

/// How a sign-in ended. Whatever goes wrong, the next step is the app's password.
public enum Outcome<Value: Sendable>: Sendable {
  case signedIn(Value)
  case usePassword(Fallback)
}

/// Why the app's password is needed.
public struct Fallback: Sendable {
  /// What to show above the password field. Nil if nothing went wrong: the finger is off, or the user chose this.
  public let message: String?
  /// The service's `Refusal`, or what the app's own closure or server threw.
  public let error: any Error

  /// Nil unless the service refused.
  public var reason: Reason? { (error as? Refusal)?.reason }
}

/// The app's own verdict that a credential is no good. Throwing it to a flow **erases the credential**.
///
/// Any other error, such as a server that cannot be reached, erases nothing.
public struct Rejection: Error, Equatable, Sendable, CustomStringConvertible {
  /// One sentence for the user.
  public let message: String

  public init(_ message: String) { self.message = message.printable }

  public static let passwordChanged: Rejection = Rejection("Your password has changed; sign in with the new one.")
  public static let accountLocked: Rejection = Rejection("Your account is locked; ask its provider to open it.")
  public static let resetRequired: Rejection = Rejection("Your password must be reset; reset it, then sign in.")
  /// The token has ended, the key is not registered, or the data key opens nothing.
  public static let unknownCredential: Rejection = Rejection("The saved sign-in has ended; use your password.")

  public var description: String { message }
}
