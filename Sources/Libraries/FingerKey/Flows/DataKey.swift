import FingerKeyMessages

/// The random key that encrypts a wallet's data. It is never the seed phrase or the password.
public struct DataKey: Equatable, Sendable {
  private static let size: Int = 32

  /// The 32 bytes of the key.
  public let secret: Secret

  /// Creates a random key for a new wallet.
  public init() {
    secret = Secret.random(count: Self.size)
  }

  /// Takes the key from the app's own copy, which the app keeps wrapped with its password.
  ///
  /// - Parameter secret: The unwrapped key.
  /// - Throws: `invalid` unless `secret` has exactly 32 bytes.
  public init(unwrapped secret: Secret) throws(Refusal) {
    guard secret.count == Self.size else {
      throw Refusal(.invalid, FlowMessage.notADataKey)
    }
    self.secret = secret
  }
}
