import FingerKeyCore
import FingerKeyCrypto

/// The two ways in which CTAP encrypts between a client and an authenticator (CTAP 2.1, sections 6.5.6 and 6.5.7).
package enum PINProtocol: Int, CaseIterable, Sendable {
  /// The IV is zero.
  case one = 1
  /// The IV is random, and stands before the ciphertext.
  case two = 2

  private static let zeroIV: [UInt8] = [UInt8](repeating: 0, count: AESCBC.blockSize)

  package func encrypt(_ plaintext: Secret, key: Secret) -> [UInt8]? {
    let iv = self == .one ? Self.zeroIV : Secret.random(count: AESCBC.blockSize).unprotectedBytes
    guard let ciphertext = AESCBC.apply(.encrypt, to: plaintext, key: key, iv: iv) else { return nil }
    switch self {
    case .one: return ciphertext.unprotectedBytes
    case .two: return iv + ciphertext.unprotectedBytes
    }
  }

  package func decrypt(_ message: [UInt8], key: Secret) -> Secret? {
    switch self {
    case .one:
      return AESCBC.apply(.decrypt, to: Secret(message), key: key, iv: Self.zeroIV)
    case .two:
      let iv = Array(message.prefix(AESCBC.blockSize))
      return AESCBC.apply(.decrypt, to: Secret(message.dropFirst(AESCBC.blockSize)), key: key, iv: iv)
    }
  }
}
