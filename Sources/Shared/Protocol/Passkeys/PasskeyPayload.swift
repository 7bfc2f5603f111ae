import FingerKeyCore
import FingerKeyDBus

/// Everything about a passkey except its secrets. Times are seconds since 1970.
package struct PasskeyPayload: Equatable, Sendable {
  package let id: [UInt8]
  package let site: String
  /// The site's own id for the account.
  package var userHandle: [UInt8] = []
  package var account: String = ""
  package var displayName: String = ""
  package var isDiscoverable: Bool = false
  /// Whether a newer discoverable passkey for the same account hides this one. It still signs if a site names it.
  package var isReplaced: Bool = false
  package var protectionLevel: Int = PasskeyCreation.protectionLevels.lowerBound
  /// The public key in uncompressed form.
  package var point: [UInt8] = []
  package var created: Int = 0
  package var lastUsed: Int = 0
  package var protection: Protection = .hostKey

  package init(id: [UInt8], site: String) {
    self.id = id
    self.site = site
  }

  package init?(_ fields: BusDictionary) {
    guard let id = fields[.id]?.bytes, let site = fields[.site]?.string else { return nil }
    self.init(id: id.unprotectedBytes, site: site)
    userHandle = fields[.userHandle]?.bytes?.unprotectedBytes ?? []
    account = fields[.account]?.string ?? ""
    displayName = fields[.displayName]?.string ?? ""
    isDiscoverable = fields[.discoverable]?.bool ?? false
    isReplaced = fields[.replaced]?.bool ?? false
    protectionLevel = fields[.protectionLevel]?.integer ?? protectionLevel
    point = fields[.point]?.bytes?.unprotectedBytes ?? []
    created = fields[.created]?.integer ?? 0
    lastUsed = fields[.lastUsed]?.integer ?? 0
    protection = fields.named(.protection) ?? protection
  }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.id] = .data(id)
    fields[.site] = .string(site)
    fields[.userHandle] = .data(userHandle)
    fields[.account] = .string(account)
    fields[.displayName] = .string(displayName)
    fields[.discoverable] = .bool(isDiscoverable)
    fields[.replaced] = isReplaced ? .bool(true) : nil
    fields[.protectionLevel] = .count(protectionLevel)
    fields[.point] = .data(point)
    fields[.created] = .time(created)
    fields[.lastUsed] = .time(lastUsed)
    fields[.protection] = .name(protection)
    return fields
  }
}

/// A passkey's signature, at its creation or at a sign-in. Its entries are part of the passkey's own dictionary.
package struct PasskeyResponse: Equatable, Sendable {
  package let passkey: PasskeyPayload
  package let authenticatorData: [UInt8]
  /// In DER.
  package let signature: [UInt8]
  /// Whether the prompt has named the passkey's account.
  package var wasShown: Bool = false

  package init(passkey: PasskeyPayload, authenticatorData: [UInt8], signature: [UInt8]) {
    self.passkey = passkey
    self.authenticatorData = authenticatorData
    self.signature = signature
  }

  package init?(_ fields: BusDictionary) {
    guard let passkey = PasskeyPayload(fields) else { return nil }
    guard let data = fields[.authenticatorData]?.bytes, let signature = fields[.signature]?.bytes else { return nil }
    self.init(passkey: passkey, authenticatorData: data.unprotectedBytes, signature: signature.unprotectedBytes)
    wasShown = fields[.wasShown]?.bool ?? false
  }

  package var fields: BusDictionary {
    var fields = passkey.fields
    fields[.authenticatorData] = .data(authenticatorData)
    fields[.signature] = .data(signature)
    fields[.wasShown] = wasShown ? .bool(true) : nil
    return fields
  }
}
