import FingerKeyCore

/// The limits of the permits that `GetToken` gives for `ReplaceToken`.
package enum RefreshLimits {
  /// A permit keeps a token and its key in the service's memory, so a user can have only this many.
  package static let permitsPerUser: Int = 16
  /// How long after its touch a token can be replaced.
  package static let permitLifetime: Duration = .seconds(Limits.refreshSeconds)
}
