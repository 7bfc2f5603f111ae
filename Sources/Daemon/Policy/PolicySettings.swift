import FingerKeySettings

/// The limits that an administrator can set. Times are in seconds.
package struct PolicySettings: Equatable, Sendable {
  /// Whether the finger may be used at all.
  package var isEnabled: Bool = true
  /// The number of consecutive misses that starts a pause.
  package var attempts: Int = 3
  /// The number of consecutive misses after which only the account password helps.
  package var lockoutAfter: Int = 9
  /// The length of the first pause.
  package var pause: Int = 30
  /// How long a credential may stay unused.
  package var idleLimit: Int = 7 * TimeSpan.day
  /// The maximum age of a credential whose kind has one.
  package var tokenLifetime: Int = 30 * TimeSpan.day
  /// Whether an account without a local password may sign in by finger.
  package var allowsNetworkAccounts: Bool = false

  package init() {}
}
