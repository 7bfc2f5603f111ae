import FingerKeyProtocol

/// What can be known of an SSH key without a touch. Times are seconds since 1970.
///
/// An SSH key is lasting: only deleting it, or an administrator, erases it, and the account password always opens it.
public struct SSHKey: Equatable, Sendable {
  private static let type: String = "ecdsa-sha2-nistp256"

  /// The name that the user has given it.
  public let name: String
  /// The public key, as SSH sends it.
  public let blob: [UInt8]
  /// The fingerprint, as `ssh-keygen -l` prints it.
  public let fingerprint: String
  /// When it was created.
  public let created: Int
  /// When it was last used, or created if it has not been used.
  public let lastUsed: Int
  /// What protects the private key. It is nil once that has been erased.
  public let protection: Protection?
  /// Why a touch does not open it for now, if it does not.
  public let suspension: Refusal?
  /// Why it was revoked, if it was.
  public let revocation: Refusal?

  /// The line for an `authorized_keys` or a `.pub` file, with the name as its comment and no line end.
  public var authorizedKey: String {
    [Self.type, Secret(blob).base64.revealText(), name].joined(separator: " ")
  }

  /// Fails for any other kind of credential.
  init?(payload: CredentialPayload) {
    guard payload.kind == .sshKey, let app = payload.app, let publicKey = payload.sshKey else { return nil }
    name = app.name
    blob = publicKey.blob
    fingerprint = publicKey.fingerprint
    created = payload.created
    lastUsed = payload.lastUsed
    protection = payload.protection
    suspension = payload.suspension
    revocation = payload.revocation
  }
}
