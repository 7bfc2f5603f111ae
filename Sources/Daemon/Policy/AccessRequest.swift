/// What a caller wants to do with a credential.
package struct AccessRequest: Equatable, Sendable {
  package enum Purpose: Sendable {
    /// Create the credential. It replaces any earlier one.
    case create
    /// Use the credential after a touch.
    case use
    /// Use the credential without a touch. The service has just accepted the account password.
    case useByPassword
    /// Use the credential if it exists. Otherwise only test the finger.
    case verify
  }

  package let purpose: Purpose
  package let id: CredentialID
  /// The app account that the credential must belong to.
  package let account: String?

  package init(
    _ purpose: Purpose,
    _ id: CredentialID,
    account: String? = nil
  ) {
    self.purpose = purpose
    self.id = id
    self.account = account
  }
}
