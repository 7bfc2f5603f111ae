import FingerKeyMessages

/// The stored state cannot be read or written. This never means that a credential was revoked.
package struct VaultError: Error, Equatable, Sendable {
  static let damaged: VaultError = VaultError(StateMessage.databaseDamaged)
  static let crypto: VaultError = VaultError(StateMessage.cryptoFailed)

  package let cause: Message

  package init(_ cause: Message) {
    self.cause = cause
  }
}
