/// Why the app's password is needed.
public struct Fallback: Sendable {
  /// What to show above the password field.
  /// It is nil if nothing went wrong: the finger is off, or the user chose the password.
  public let message: String?
  /// The service's `Refusal`, or the error that the app's own closure or server threw.
  public let error: any Error

  /// The reason of the refusal. It is nil if `error` is not a `Refusal`.
  public var reason: Reason? {
    (error as? Refusal)?.reason
  }
}
