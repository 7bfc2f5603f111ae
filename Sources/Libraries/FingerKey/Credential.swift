import FingerKeyDBus

/// What can be known of a credential without a touch. Times are seconds since 1970.
public struct Credential: Equatable, Sendable {
  public let kind: CredentialKind
  /// Nil for system sign-in.
  public let app: AppID?
  public let account: String?
  public let created: Int
  public let lastUsed: Int
  /// When it ends at the latest, if it has an end date.
  public let expires: Int?
  /// Nil if it holds no secret.
  public let protection: Protection?
  /// Whether the Linux account password can stand in for the touch.
  public let allowsPassword: Bool
  /// Only a key has one.
  public let publicKey: PublicKey?
  /// Why it was revoked, if it was.
  public let revocation: Refusal?

  /// Nil for a kind that this version does not know.
  package init?(_ fields: BusDictionary) {
    guard let kind = fields["kind"]?.string.flatMap(CredentialKind.init(rawValue:)) else { return nil }
    self.kind = kind
    app = fields["app"]?.string.flatMap { try? AppID(validating: $0) }
    account = fields["account"]?.string
    created = fields["created"]?.integer ?? 0
    lastUsed = fields["last-used"]?.integer ?? 0
    expires = fields["expires"]?.integer
    protection = fields["protection"]?.string.flatMap(Protection.init(rawValue:))
    allowsPassword = fields["allows-password"]?.bool ?? false
    publicKey = PublicKey(fields)
    revocation = Refusal(named: fields["revoked"], saying: fields["message"])
  }
}

/// The public half of a P-256 key pair, in the forms that servers take.
public struct PublicKey: Equatable, Sendable {
  /// The `kid` of its signatures: its JWK thumbprint.
  public let id: String
  public let pem: String
  /// A JSON object.
  public let jwk: String

  fileprivate init?(_ fields: BusDictionary) {
    guard let id = fields["key-id"]?.string, let pem = fields["public-key"]?.string, let jwk = fields["jwk"]?.string
    else { return nil }
    (self.id, self.pem, self.jwk) = (id, pem, jwk)
  }
}

/// A stored token, given back after a touch.
public struct Token: Equatable, Sendable {
  public let secret: Secret
  /// What was stored beside it, usually JSON.
  public let context: String?
  public let credential: Credential
}

/// How long a token may live.
public enum Lifetime: Equatable, Sendable {
  /// The machine's limits: by default 30 days, or 7 without use.
  case standard
  /// The machine's limits, or this if it is shorter.
  case atMost(Duration)
  /// Neither age nor disuse ends it.
  case unlimited
}

extension Refusal {
  /// A reason that this version does not know is still a refusal.
  package init?(named name: BusValue?, saying message: BusValue?) {
    guard let name = name?.string else { return nil }
    let reason = Reason(rawValue: name) ?? .serviceUnavailable
    self = message?.string.map { Refusal(reason, $0) } ?? Refusal(reason)
  }
}
