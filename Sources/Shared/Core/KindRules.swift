/// The rules that differ between kinds of credential.
package struct KindRules: Sendable {
  package enum Scope: Sendable {
    /// A user has one credential of this kind.
    case user
    /// A user has one for each app. These count towards `Limits.credentialsPerUser`.
    case app
  }

  package enum WhenUnused: Sendable {
    /// The finger is refused until the account password is given. Nothing is erased.
    case requirePassword
    /// The credential is erased.
    case expire
  }

  package let scope: Scope
  /// What happens once the credential has not been used for `idle-limit`.
  package let whenUnused: WhenUnused
  /// Whether the credential ends `token-lifetime` after it was created, however often it is used.
  package let hasMaximumAge: Bool
  /// Whether the credential is used instead of the account password. It then needs one, and is revoked when that changes.
  package let isBoundToAccountPassword: Bool
  /// Whether a new credential may replace one of another app account. A server may still trust that account's key.
  package let replacesOtherAccounts: Bool
  /// Whether a new credential may take the place of a valid one. If not, that one has to be deleted first.
  package var canBeReplaced: Bool = true
}
