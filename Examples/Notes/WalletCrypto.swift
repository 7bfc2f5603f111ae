import CFingerKeyCrypto
import FingerKey

/// PBKDF2 and AES-256-GCM from OpenSSL. Sealed data is a nonce, the ciphertext and a tag.
enum WalletCrypto {
  static let keySize: Int = 32
  /// How many bytes sealing adds.
  static let overhead: Int = nonceSize + tagSize

  private static let nonceSize: Int = 12
  private static let tagSize: Int = 16
  private static let pbkdf2Iterations: CInt = 600_000
  private static let openSSLSuccess: CInt = 1

  static func randomBytes(count: Int) -> [UInt8] {
    (0..<count).map { _ in
      UInt8.random(in: .min ... .max)
    }
  }

  static func deriveKey(password: String, salt: [UInt8]) throws -> Secret {
    try Secret(capacity: keySize) { key in
      let status = PKCS5_PBKDF2_HMAC(
        password,
        CInt(password.utf8.count),
        salt,
        CInt(salt.count),
        pbkdf2Iterations,
        EVP_sha256(),
        CInt(keySize),
        key.baseAddress)
      try check(status)
      return keySize
    }
  }

  static func seal(_ plaintext: Secret, with key: Secret) throws -> [UInt8] {
    let nonce = randomBytes(count: nonceSize)
    var tag = [UInt8](repeating: 0, count: tagSize)
    let context = EVP_CIPHER_CTX_new()
    defer { EVP_CIPHER_CTX_free(context) }

    let status = key.withBytes { keyBytes in
      EVP_EncryptInit(context, EVP_aes_256_gcm(), keyBytes.baseAddress, nonce)
    }
    try check(status)
    let ciphertext = try transform(plaintext, in: context)
    try check(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_GET_TAG, CInt(tagSize), &tag))
    return nonce + ciphertext.withBytes(Array.init) + tag
  }

  /// Throws if the key is wrong or the data was changed.
  static func open(_ sealed: ArraySlice<UInt8>, with key: Secret) throws -> Secret {
    let nonce = Array(sealed.prefix(nonceSize))
    let ciphertext = Secret(sealed.dropFirst(nonceSize).dropLast(tagSize))
    var tag = Array(sealed.suffix(tagSize))
    let context = EVP_CIPHER_CTX_new()
    defer { EVP_CIPHER_CTX_free(context) }

    let status = key.withBytes { keyBytes in
      EVP_DecryptInit(context, EVP_aes_256_gcm(), keyBytes.baseAddress, nonce)
    }
    try check(status)
    try check(EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_GCM_SET_TAG, CInt(tag.count), &tag))
    return try transform(ciphertext, in: context)
  }

  /// Encrypts or decrypts all of `input`, as the context was set up. Decrypting also checks the tag.
  private static func transform(_ input: Secret, in context: OpaquePointer?) throws -> Secret {
    try Secret(capacity: input.count) { output in
      var length: CInt = 0
      let status = input.withBytes { bytes in
        EVP_CipherUpdate(context, output.baseAddress, &length, bytes.baseAddress, CInt(bytes.count))
      }
      try check(status)
      // In GCM the last step writes no bytes.
      try check(EVP_CipherFinal_ex(context, output.baseAddress, &length))
      return output.count
    }
  }

  private static func check(_ status: CInt) throws {
    guard status == openSSLSuccess else {
      throw NotesError("OpenSSL failed.")
    }
  }
}
