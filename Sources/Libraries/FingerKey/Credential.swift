import FingerKeyDBus
import FingerKeyProtocol

/// What can be known of a credential without a touch. Times are seconds since 1970.
public struct Credential: Equatable, Sendable {
  /// What a touch gives for this credential.
  public let kind: CredentialKind
  /// The app that it belongs to. System sign-in has none.
  public let app: AppID?
  /// The app's own name for the user, if it gave one.
  public let account: String?
  /// When it was created.
  public let created: Int
  /// When it was last used, or created if it has not been used.
  public let lastUsed: Int
  /// When it ends at the latest, if it has an end date.
  public let expires: Int?
  /// When it ends unless it is used before then, if it can end that way. It is never after `expires`.
  public let expiresUnused: Int?
  /// What protects its secret, if it holds one.
  public let protection: Protection?
  /// Whether the Linux account password can be used in place of the touch.
  public let allowsPassword: Bool
  /// The public half of a key. Other kinds have none.
  public let publicKey: PublicKey?
  /// Why it was revoked, if it was.
  public let revocation: Refusal?
  /// Whether only deleting it, or an administrator, erases it. The account password always opens it.
  public let isLasting: Bool
  /// Why a touch does not open this lasting token for now, if it does not.
  public let suspension: Refusal?

  /// Fails for a kind that this version does not know.
  package init?(_ fields: BusDictionary) {
    guard let payload = CredentialPayload(fields) else { return nil }
    self.init(payload: payload)
  }

  /// Fails for a kind that apps cannot know.
  init?(payload: CredentialPayload) {
    guard let publicKind = payload.kind.publicKind else { return nil }
    kind = publicKind
    app = payload.app
    account = payload.account
    created = payload.created
    lastUsed = payload.lastUsed
    expires = payload.expires
    expiresUnused = payload.expiresUnused
    protection = payload.protection
    allowsPassword = payload.allowsPassword
    publicKey = payload.publicKey.map(PublicKey.init)
    revocation = payload.revocation
    isLasting = payload.isLasting
    suspension = payload.suspension
  }

  /// Reads the credential of a reply that has to contain one.
  init(reply payload: CredentialPayload) throws(Refusal) {
    guard let credential = Credential(payload: payload) else {
      throw Refusal(.serviceUnavailable)
    }
    self = credential
  }
}

extension CredentialPayload {
  /// Reads a value of a reply that has to describe a credential.
  init(reply value: BusValue?) throws(Refusal) {
    guard let payload = CredentialPayload(value?.dictionary ?? [:]) else {
      throw Refusal(.serviceUnavailable)
    }
    self = payload
  }
}
