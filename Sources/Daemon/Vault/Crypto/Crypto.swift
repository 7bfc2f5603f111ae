internal import CFingerKeyCrypto
import FingerKeyCore
import FingerKeyCrypto

/// Random bytes, keyed hashes and authenticated encryption, from libcrypto.
package enum Crypto {
  /// The size in bytes of the host key and of each sealing key.
  package static let keySize: Int = 32

  package static func random(_ count: Int) throws(VaultError) -> Secret {
    try Secret(capacity: count) { buffer throws(VaultError) in
      guard RAND_priv_bytes(buffer.bytes, CInt(count)) == 1 else { throw .crypto }
      return count
    }
  }

  /// Computes HMAC-SHA-256.
  package static func mac(_ message: Secret, key: Secret) throws(VaultError) -> Secret {
    guard let digest = Hashes.hmac(message, key: key) else { throw .crypto }
    return digest
  }

  /// Encrypts with AES-256-GCM under a random nonce.
  ///
  /// - Returns: A box, which is the nonce, then the ciphertext, then the tag.
  package static func seal(
    _ plaintext: Secret,
    key: Secret,
    associatedData: Secret
  ) throws(VaultError) -> [UInt8] {
    let nonce = try random(AESGCM.nonceSize).unprotectedBytes
    let encrypted = try AESGCM.encrypt(
      plaintext,
      key: key,
      nonce: nonce,
      associatedData: associatedData)
    return nonce + encrypted.ciphertext + encrypted.tag
  }

  /// Decrypts a box from `seal`.
  ///
  /// - Returns: The plaintext, or nil if the key or the associated data differ, or the box was changed.
  package static func open(
    _ box: [UInt8],
    key: Secret,
    associatedData: Secret
  ) -> Secret? {
    guard box.count >= AESGCM.nonceSize + AESGCM.tagSize else { return nil }
    let nonce = box.prefix(AESGCM.nonceSize)
    let afterNonce = box.dropFirst(AESGCM.nonceSize)
    let ciphertext = afterNonce.dropLast(AESGCM.tagSize)
    let tag = afterNonce.suffix(AESGCM.tagSize)
    return try? AESGCM.decrypt(
      Array(ciphertext),
      tag: Array(tag),
      key: key,
      nonce: Array(nonce),
      associatedData: associatedData)
  }
}
