internal import CFingerKeyCrypto
import FingerKeyCore
import FingerKeyCrypto

/// P-256 keys for a machine without a TPM.
package enum SoftwareKey {
  /// The largest size in bytes of a P-256 signature in DER.
  private static let largestSignatureSize: Int = 72

  /// Generates a key pair. The private key is in DER.
  package static func make() throws(VaultError) -> (privateKey: Secret, publicKey: P256PublicKey) {
    guard let context = EVP_PKEY_CTX_new_from_name(nil, "EC", nil) else { throw .crypto }
    defer { EVP_PKEY_CTX_free(context) }
    guard EVP_PKEY_keygen_init(context) == 1 else { throw .crypto }
    guard EVP_PKEY_CTX_set_group_name(context, "P-256") == 1 else { throw .crypto }

    var key: OpaquePointer?
    defer { EVP_PKEY_free(key) }
    guard EVP_PKEY_generate(context, &key) == 1 else { throw .crypto }

    let publicKey = try exportPublicKey(key)
    let privateKey = try exportPrivateKey(key)
    return (privateKey, publicKey)
  }

  /// Signs a SHA-256 digest with ECDSA. The signature is the 64 bytes of r and s.
  package static func sign(
    _ digest: [UInt8],
    with privateKey: Secret
  ) throws(VaultError) -> [UInt8] {
    guard digest.count == Hashes.size else { throw .crypto }
    guard let key = importPrivateKey(privateKey) else { throw .crypto }
    defer { EVP_PKEY_free(key) }
    guard let context = EVP_PKEY_CTX_new(key, nil) else { throw .crypto }
    defer { EVP_PKEY_CTX_free(context) }
    guard EVP_PKEY_sign_init(context) == 1 else { throw .crypto }

    var der = [UInt8](repeating: 0, count: largestSignatureSize)
    var size = der.count
    let status = EVP_PKEY_sign(context, &der, &size, digest, digest.count)
    guard status == 1 else { throw .crypto }
    return try rawSignature(fromDER: der.prefix(size))
  }

  // MARK: Encodings

  private static func exportPublicKey(_ key: OpaquePointer?) throws(VaultError) -> P256PublicKey {
    let capacity = P256PublicKey.pointSize
    var buffer = [UInt8](repeating: 0, count: capacity)
    var size = 0
    let status = EVP_PKEY_get_octet_string_param(key, "pub", &buffer, capacity, &size)
    guard status == 1 else { throw .crypto }
    let point = Array(buffer.prefix(size))
    guard let publicKey = P256PublicKey(point: point) else { throw .crypto }
    return publicKey
  }

  private static func exportPrivateKey(_ key: OpaquePointer?) throws(VaultError) -> Secret {
    // Without a buffer, the call only returns the size.
    let size = i2d_PrivateKey(key, nil)
    guard size > 0 else { throw .crypto }
    let der = Secret(capacity: Int(size)) { buffer in
      var cursor = buffer.bytes
      return Int(i2d_PrivateKey(key, &cursor))
    }
    guard !der.isEmpty else { throw .crypto }
    return der
  }

  /// Returns an `EVP_PKEY`, which the caller must free.
  private static func importPrivateKey(_ der: Secret) -> OpaquePointer? {
    der.withBytes { buffer in
      var cursor = buffer.bytes
      return d2i_PrivateKey(EVP_PKEY_EC, nil, &cursor, buffer.count)
    }
  }

  private static func rawSignature(fromDER der: ArraySlice<UInt8>) throws(VaultError) -> [UInt8] {
    let signature = der.withUnsafeBufferPointer { buffer in
      var cursor = buffer.baseAddress
      return d2i_ECDSA_SIG(nil, &cursor, buffer.count)
    }
    guard let signature else { throw .crypto }
    defer { ECDSA_SIG_free(signature) }
    let r = try paddedBytes(of: ECDSA_SIG_get0_r(signature))
    let s = try paddedBytes(of: ECDSA_SIG_get0_s(signature))
    return r + s
  }

  private static func paddedBytes(of number: OpaquePointer?) throws(VaultError) -> [UInt8] {
    let size = P256PublicKey.numberSize
    var bytes = [UInt8](repeating: 0, count: size)
    let written = BN_bn2binpad(number, &bytes, CInt(size))
    guard written == size else { throw .crypto }
    return bytes
  }
}
