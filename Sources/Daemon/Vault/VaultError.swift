import FingerKeyMessages

/// The stored state cannot be read or written. It never means that something was revoked.
package struct VaultError: Error, Equatable, Sendable {
  package let cause: Message

  package init(_ cause: Message) { self.cause = cause }

  static let damaged: VaultError = VaultError(StateMessage.databaseDamaged)
  static let crypto: VaultError = VaultError(StateMessage.cryptoFailed)
}
