import FingerKeyCrypto

/// What a passkey signs, together with the hash of the client's data (WebAuthn, section 6.1).
///
/// The CBOR in it always has the same shape, so it is written out here and the service needs no CBOR library.
package struct AuthenticatorData: Sendable {
  /// Names this kind of authenticator. It is the same on every machine.
  package static let aaguid: [UInt8] = [
    0x9B, 0x3C, 0x51, 0xE2, 0x6F, 0x0A, 0x4D, 0x87, 0xA4, 0x19, 0xC8, 0x72, 0x5E, 0xD0, 0x36, 0xB1,
  ]

  private enum Flag {
    static let userIsPresent: UInt8 = 0x01
    static let userIsVerified: UInt8 = 0x04
    static let hasNewCredential: UInt8 = 0x40
    static let hasExtensions: UInt8 = 0x80
  }

  /// The first bytes of CBOR items. A small length or count is added to `text` and `map`.
  private enum Head {
    static let bytesWithOneLengthByte: UInt8 = 0x58
    static let text: UInt8 = 0x60
    static let map: UInt8 = 0xA0
    static let trueValue: UInt8 = 0xF5
  }

  /// There is no counter, because a passkey has no copies to tell apart.
  private static let signatureCount: [UInt8] = [0, 0, 0, 0]
  /// The COSE key {1: 2, 3: -7, -1: 1, -2: x, -3: y}, which is an ES256 key on P-256, around its coordinates.
  private static let keyBeforeX: [UInt8] = [0xA5, 0x01, 0x02, 0x03, 0x26, 0x20, 0x01, 0x21, 0x58, 0x20]
  private static let keyBeforeY: [UInt8] = [0x22, 0x58, 0x20]
  private static let coordinateSize: Int = 32

  private let site: String
  private var flags: UInt8
  private var newCredential: [UInt8] = []
  private var extensions: [String: [UInt8]] = [:]

  /// - Parameter userIsVerified: Whether a touch or the password has allowed this.
  package init(site: String, userIsVerified: Bool) {
    self.site = site
    flags = userIsVerified ? Flag.userIsPresent | Flag.userIsVerified : 0
  }

  /// - Parameter point: The public key in uncompressed form.
  package mutating func setNewCredential(id: [UInt8], point: [UInt8]) {
    flags |= Flag.hasNewCredential
    newCredential = Self.aaguid
    newCredential += [UInt8(truncatingIfNeeded: id.count >> 8), UInt8(truncatingIfNeeded: id.count)]
    newCredential += id
    newCredential += Self.keyBeforeX
    newCredential += point.dropFirst().prefix(Self.coordinateSize)
    newCredential += Self.keyBeforeY
    newCredential += point.suffix(Self.coordinateSize)
  }

  /// A level is from 1 to 3, and CBOR writes such a number as itself.
  package mutating func setProtectionLevel(_ level: Int) {
    extensions["credProtect"] = [UInt8(clamping: level)]
  }

  package mutating func setHasHMACSecret() {
    extensions["hmac-secret"] = [Head.trueValue]
  }

  /// - Parameter encrypted: 32 to 80 bytes.
  package mutating func setHMACOutput(_ encrypted: [UInt8]) {
    extensions["hmac-secret"] = [Head.bytesWithOneLengthByte, UInt8(clamping: encrypted.count)] + encrypted
  }

  package var bytes: [UInt8] {
    var bytes = Hashes.sha256(Array(site.utf8))
    bytes.append(extensions.isEmpty ? flags : flags | Flag.hasExtensions)
    bytes += Self.signatureCount
    bytes += newCredential
    if extensions.isEmpty { return bytes }

    bytes.append(Head.map + UInt8(extensions.count))
    // Both names have the same length, so this is CBOR's canonical order.
    for (name, value) in extensions.sorted(by: { $0.key < $1.key }) {
      bytes.append(Head.text + UInt8(name.utf8.count))
      bytes += name.utf8
      bytes += value
    }
    return bytes
  }

  /// What the P-256 key signs.
  package func digest(withClientDataHash hash: [UInt8]) -> [UInt8] {
    Hashes.sha256(bytes + hash)
  }
}
