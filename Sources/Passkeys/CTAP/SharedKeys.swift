import FingerKeyCore
import FingerKeyCrypto
import FingerKeyWebAuthn

/// The keys that a client and the authenticator have agreed on. Other programs that read the device do not have them.
struct SharedKeys {
  let hmacKey: Secret
  let aesKey: Secret

  init(_ agreement: KeyAgreement, clientPoint: [UInt8], pinProtocol: PINProtocol) throws(CTAPError) {
    guard let secret = agreement.sharedSecret(with: clientPoint) else { throw .invalidParameter }
    switch pinProtocol {
    case .one:
      hmacKey = Hashes.sha256(secret)
      aesKey = hmacKey
    case .two:
      hmacKey = try Self.derive("CTAP2 HMAC key", from: secret)
      aesKey = try Self.derive("CTAP2 AES key", from: secret)
    }
  }

  /// HKDF-SHA-256 with a salt of zeros, for one block of output (RFC 5869).
  private static func derive(_ purpose: String, from secret: Secret) throws(CTAPError) -> Secret {
    let salt = Secret([UInt8](repeating: 0, count: Hashes.size))
    guard let extracted = Hashes.hmac(secret, key: salt) else { throw .other }
    let firstBlock = Secret(Array(purpose.utf8) + [1])
    guard let key = Hashes.hmac(firstBlock, key: extracted) else { throw .other }
    return key
  }
}

extension PINProtocol {
  /// Throws unless `signature` is the HMAC of the message. The first protocol sends only half of that.
  func verify(_ signature: [UInt8], of message: [UInt8], key: Secret) throws(CTAPError) {
    guard let hmac = Hashes.hmac(Secret(message), key: key) else { throw .other }
    let size = self == .one ? Hashes.size / 2 : Hashes.size
    guard hmac.part(0..<size) == Secret(signature) else { throw .pinAuthInvalid }
  }
}
