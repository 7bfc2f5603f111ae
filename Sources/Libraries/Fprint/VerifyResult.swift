/// The result of comparing a touch with a user's prints.
public enum VerifyResult: Sendable {
  /// The finger is one that was asked for.
  case match
  /// The finger was read, and it is not one that was asked for.
  case noMatch
}
