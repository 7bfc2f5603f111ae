import FingerKeyMessages

/// The app's own decision that a credential is not valid. Throwing it to a flow **erases the credential**.
///
/// Any other error, such as a server that cannot be reached, erases nothing.
public struct Rejection: Error, Equatable, Sendable, CustomStringConvertible {
  /// One sentence for the user.
  public let message: String

  /// Creates a rejection with your own text. Control characters in the text are replaced.
  public init(_ message: String) {
    self.message = message.printable
  }

  /// The account's password on the app's server has changed.
  public static let passwordChanged: Rejection = Rejection(FlowMessage.passwordChanged.text)
  /// The app's server has locked or suspended the account.
  public static let accountLocked: Rejection = Rejection(FlowMessage.accountLocked.text)
  /// The app's server requires a new password.
  public static let resetRequired: Rejection = Rejection(FlowMessage.resetRequired.text)
  /// The token has ended, the key is not registered, or the data key does not open the data.
  public static let unknownCredential: Rejection = Rejection(FlowMessage.unknownCredential.text)

  /// The same text as `message`.
  public var description: String { message }
}
