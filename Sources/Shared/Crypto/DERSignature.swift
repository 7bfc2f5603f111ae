internal import CFingerKeyCrypto

/// The form of an ECDSA signature that WebAuthn uses.
package enum DERSignature {
  /// Encodes r and s, which are the two halves of `numbers`. Returns nil if libcrypto fails.
  package static func encode(_ numbers: [UInt8]) -> [UInt8]? {
    guard let signature = ECDSA_SIG_new() else { return nil }
    defer { ECDSA_SIG_free(signature) }

    let half = numbers.count / 2
    let r = BN_bin2bn(Array(numbers.prefix(half)), CInt(half), nil)
    let s = BN_bin2bn(Array(numbers.suffix(half)), CInt(half), nil)
    // SAFETY: on success, the signature owns both numbers.
    guard ECDSA_SIG_set0(signature, r, s) == 1 else {
      BN_free(r)
      BN_free(s)
      return nil
    }

    var der: UnsafeMutablePointer<UInt8>?
    let size = i2d_ECDSA_SIG(signature, &der)
    defer { CRYPTO_free(der, nil, 0) }
    guard size > 0 else { return nil }
    return Array(UnsafeBufferPointer(start: der, count: Int(size)))
  }
}
