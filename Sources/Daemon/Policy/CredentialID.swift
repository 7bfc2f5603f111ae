import FingerKeyCore

/// Identifies one of a user's credentials.
package struct CredentialID: Hashable, Sendable {
  /// The user's one credential for system sign-in.
  package static let signIn: CredentialID = CredentialID(.signIn, nil)

  /// All of the user's passkeys. Removing or revoking this record **erases every one of them**.
  package static let passkeys: CredentialID = CredentialID(.passkeys, nil)

  package let kind: StoredKind
  /// The app that owns the credential. Sign-in and the passkeys have none.
  package let app: AppID?

  package init(_ kind: StoredKind, _ app: AppID?) {
    self.kind = kind
    self.app = app
  }
}
