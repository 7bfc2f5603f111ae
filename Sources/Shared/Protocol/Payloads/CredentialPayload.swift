import FingerKeyCore
import FingerKeyDBus

/// The description of a credential, in the results of several methods. Times are seconds since 1970.
package struct CredentialPayload: Equatable, Sendable {
  package let kind: StoredKind
  package let app: AppID?
  package var account: String?
  package var created: Int = 0
  package var lastUsed: Int = 0
  package var expires: Int?
  /// When it ends if it is not used again.
  package var expiresUnused: Int?
  package var protection: Protection?
  package var allowsPassword: Bool = false
  package var publicKey: PublicKeyPayload?
  package var sshKey: SSHKeyPayload?
  package var revocation: Refusal?
  package var isLasting: Bool = false
  /// Why a touch does not open a lasting credential for now. It is nil for a revoked one.
  package var suspension: Refusal?
  /// Only `GetToken` gives the context.
  package var context: String?
  /// Only `CreateKey` gives a signature, and only for a challenge.
  package var signature: String?

  package init(kind: StoredKind, app: AppID?) {
    self.kind = kind
    self.app = app
  }

  /// Fails for a kind that this version does not know.
  package init?(_ fields: BusDictionary) {
    guard let kind: StoredKind = fields.named(.kind) else { return nil }
    self.kind = kind
    let appName = fields[.app]?.string
    app = appName.flatMap { try? AppID(validating: $0) }
    account = fields[.account]?.string
    created = fields[.created]?.integer ?? 0
    lastUsed = fields[.lastUsed]?.integer ?? 0
    expires = fields[.expires]?.integer
    expiresUnused = fields[.expiresUnused]?.integer
    protection = fields.named(.protection)
    allowsPassword = fields[.allowsPassword]?.bool ?? false
    publicKey = PublicKeyPayload(fields)
    sshKey = SSHKeyPayload(fields)
    revocation = fields.refusal(reasonKey: .revoked)
    isLasting = fields[.lasting]?.bool ?? false
    suspension = fields.refusal(reasonKey: .suspended)
    context = fields[.context]?.string
    signature = fields[.signature]?.string
  }

  package var fields: BusDictionary {
    var fields = publicKey?.fields ?? sshKey?.fields ?? [:]
    fields[.kind] = .name(kind)
    fields[.app] = app.map { .string($0.name) }
    fields[.account] = account.map(BusValue.string)
    fields[.created] = .time(created)
    fields[.lastUsed] = .time(lastUsed)
    fields[.expires] = expires.map(BusValue.time)
    fields[.expiresUnused] = expiresUnused.map(BusValue.time)
    fields[.protection] = protection.map(BusValue.name)
    fields[.allowsPassword] = .bool(allowsPassword)
    fields.setRefusal(revocation, reasonKey: .revoked)
    fields[.lasting] = isLasting ? .bool(true) : nil
    fields.setRefusal(suspension, reasonKey: .suspended)
    fields[.context] = context.map(BusValue.string)
    fields[.signature] = signature.map(BusValue.string)
    return fields
  }

  /// The order of `ListCredentials`: by app with sign-in first, and then by the name of the kind.
  package static func isListedBefore(_ one: Self, _ other: Self) -> Bool {
    let oneApp = one.app?.name ?? ""
    let otherApp = other.app?.name ?? ""
    if oneApp != otherApp {
      return oneApp < otherApp
    }
    return one.kind.rawValue < other.kind.rawValue
  }
}

/// The public half of a key. Its entries are part of the credential's own dictionary.
package struct PublicKeyPayload: Equatable, Sendable {
  package let id: String
  package let pem: String
  package let jwk: String

  package init(id: String, pem: String, jwk: String) {
    self.id = id
    self.pem = pem
    self.jwk = jwk
  }

  fileprivate init?(_ fields: BusDictionary) {
    guard let id = fields[.keyID]?.string else { return nil }
    guard let pem = fields[.publicKey]?.string else { return nil }
    guard let jwk = fields[.jwk]?.string else { return nil }
    self.init(id: id, pem: pem, jwk: jwk)
  }

  fileprivate var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.keyID] = .string(id)
    fields[.publicKey] = .string(pem)
    fields[.jwk] = .string(jwk)
    return fields
  }
}

/// The public half of an SSH key. Its entries are part of the credential's own dictionary.
package struct SSHKeyPayload: Equatable, Sendable {
  /// The key as SSH sends it.
  package let blob: [UInt8]
  /// As `ssh-keygen -l` prints it.
  package let fingerprint: String

  package init(blob: [UInt8], fingerprint: String) {
    self.blob = blob
    self.fingerprint = fingerprint
  }

  fileprivate init?(_ fields: BusDictionary) {
    guard let blob = fields[.sshKey]?.bytes else { return nil }
    guard let fingerprint = fields[.fingerprint]?.string else { return nil }
    self.init(blob: blob.unprotectedBytes, fingerprint: fingerprint)
  }

  fileprivate var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.sshKey] = .bytes(Secret(blob))
    fields[.fingerprint] = .string(fingerprint)
    return fields
  }
}
