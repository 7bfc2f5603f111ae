/// What a caller wants to do with a credential.
package struct AccessRequest: Equatable, Sendable {
  package enum Purpose: Sendable {
    /// Create the credential. It replaces any earlier one.
    case create
    /// Use the credential after a touch.
    case use
    /// Use the credential without a touch. The service has just accepted the account password.
    case useByPassword
    /// Use the credential without a touch. An earlier touch or password has approved the caller's job.
    case useByApproval
    /// Trust the present fingers for the suspended credentials. The service has just accepted the account password.
    case trust
    /// Use the credential if it exists. Otherwise only test the finger.
    case verify
  }

  package let purpose: Purpose
  package let id: CredentialID
  /// The app account that the credential must belong to.
  package let account: String?
  /// Whether the credential that is to be created is a lasting one.
  package let isLasting: Bool
  /// Whether the credential is only to be erased, so that its secret need not open.
  package var isDeletion: Bool = false
  /// Whether it was the account password that gave the approval, for `useByApproval`.
  package var wasApprovedByPassword: Bool = false

  package init(
    _ purpose: Purpose,
    _ id: CredentialID,
    account: String? = nil,
    isLasting: Bool = false
  ) {
    self.purpose = purpose
    self.id = id
    self.account = account
    self.isLasting = isLasting
  }

  package var needsTouch: Bool {
    switch purpose {
    case .create, .use, .trust, .verify: true
    case .useByPassword, .useByApproval: false
    }
  }

  var restsOnPassword: Bool {
    if purpose == .useByPassword { return true }
    return purpose == .useByApproval && wasApprovedByPassword
  }
}
