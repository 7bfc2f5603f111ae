import FingerKeyCore

/// Whether a credential has been revoked.
package enum CredentialState: Equatable, Sendable {
  case bound(Binding)
  /// A revoked credential has lost its binding, so nothing can make it valid again.
  case revoked(Reason)
}
