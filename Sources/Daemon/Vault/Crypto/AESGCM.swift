internal import CFingerKeyCrypto
import FingerKeyCore
import FingerKeyCrypto

/// AES-256 in Galois/Counter Mode. Each libcrypto call here returns 1 on success.
enum AESGCM {
  static let nonceSize: Int = 12
  static let tagSize: Int = 16

  static func encrypt(
    _ plaintext: Secret,
    key: Secret,
    nonce: [UInt8],
    associatedData: Secret
  ) throws(VaultError) -> (ciphertext: [UInt8], tag: [UInt8]) {
    guard key.count == Crypto.keySize else { throw .crypto }
    guard nonce.count == nonceSize else { throw .crypto }
    guard let context = EVP_CIPHER_CTX_new() else { throw .crypto }
    defer { EVP_CIPHER_CTX_free(context) }

    let keyStatus = key.withBytes { key in
      EVP_EncryptInit_ex(context, EVP_aes_256_gcm(), nil, key.bytes, nonce)
    }
    guard keyStatus == 1 else { throw .crypto }

    // Input without an output buffer is associated data.
    var written: CInt = 0
    let associatedDataStatus = associatedData.withBytes { data in
      EVP_EncryptUpdate(context, nil, &written, data.bytes, CInt(data.count))
    }
    guard associatedDataStatus == 1 else { throw .crypto }

    // SAFETY: GCM writes exactly as many bytes as it reads, and none in the final call.
    var ciphertext = [UInt8](repeating: 0, count: plaintext.count)
    let encryptionStatus = plaintext.withBytes { input in
      EVP_EncryptUpdate(context, &ciphertext, &written, input.bytes, CInt(input.count))
    }
    guard encryptionStatus == 1 else { throw .crypto }

    let finalStatus = EVP_EncryptFinal_ex(context, &ciphertext, &written)
    guard finalStatus == 1 else { throw .crypto }

    var tag = [UInt8](repeating: 0, count: tagSize)
    let tagStatus = EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, CInt(tagSize), &tag)
    guard tagStatus == 1 else { throw .crypto }
    return (ciphertext, tag)
  }

  /// Throws unless the tag is valid. The bytes that were decrypted until then are wiped.
  static func decrypt(
    _ ciphertext: [UInt8],
    tag: [UInt8],
    key: Secret,
    nonce: [UInt8],
    associatedData: Secret
  ) throws(VaultError) -> Secret {
    guard key.count == Crypto.keySize else { throw .crypto }
    guard nonce.count == nonceSize else { throw .crypto }
    guard tag.count == tagSize else { throw .crypto }
    guard let context = EVP_CIPHER_CTX_new() else { throw .crypto }
    defer { EVP_CIPHER_CTX_free(context) }

    let keyStatus = key.withBytes { key in
      EVP_DecryptInit_ex(context, EVP_aes_256_gcm(), nil, key.bytes, nonce)
    }
    guard keyStatus == 1 else { throw .crypto }

    // Input without an output buffer is associated data.
    var written: CInt = 0
    let associatedDataStatus = associatedData.withBytes { data in
      EVP_DecryptUpdate(context, nil, &written, data.bytes, CInt(data.count))
    }
    guard associatedDataStatus == 1 else { throw .crypto }

    // SAFETY: GCM writes exactly as many bytes as it reads, and none in the final call.
    return try Secret(capacity: ciphertext.count) { plaintext throws(VaultError) in
      let size = CInt(ciphertext.count)
      let decryptionStatus = EVP_DecryptUpdate(context, plaintext.bytes, &written, ciphertext, size)
      guard decryptionStatus == 1 else { throw .crypto }

      var expectedTag = tag
      let tagStatus = EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_SET_TAG, CInt(tagSize), &expectedTag)
      guard tagStatus == 1 else { throw .crypto }

      // This call verifies the tag.
      let finalStatus = EVP_DecryptFinal_ex(context, plaintext.bytes, &written)
      guard finalStatus == 1 else { throw .crypto }
      return plaintext.count
    }
  }
}
