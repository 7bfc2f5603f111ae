internal import CFingerKeyCrypto
import FingerKeyCore

/// A P-256 key for Diffie-Hellman, which exists only in memory.
package final class KeyAgreement {
  private static let coordinateSize: Int = 32
  private static let pointSize: Int = 1 + 2 * coordinateSize

  /// The public key in uncompressed form.
  package let point: [UInt8]
  private let key: OpaquePointer

  /// Fails if libcrypto does.
  package init?() {
    guard let context = EVP_PKEY_CTX_new_from_name(nil, "EC", nil) else { return nil }
    defer { EVP_PKEY_CTX_free(context) }
    guard EVP_PKEY_keygen_init(context) == 1 else { return nil }
    guard EVP_PKEY_CTX_set_group_name(context, "P-256") == 1 else { return nil }
    var newKey: OpaquePointer?
    guard EVP_PKEY_generate(context, &newKey) == 1, let newKey else { return nil }

    var bytes = [UInt8](repeating: 0, count: Self.pointSize)
    guard EVP_PKEY_get_octet_string_param(newKey, "pub", &bytes, bytes.count, nil) == 1 else {
      EVP_PKEY_free(newKey)
      return nil
    }
    key = newKey
    point = bytes
  }

  deinit {
    EVP_PKEY_free(key)
  }

  /// Returns the x coordinate of the shared point, or nil if `peerPoint` is not on the curve.
  package func sharedSecret(with peerPoint: [UInt8]) -> Secret? {
    guard let peer = EVP_PKEY_new() else { return nil }
    defer { EVP_PKEY_free(peer) }
    guard EVP_PKEY_copy_parameters(peer, key) == 1 else { return nil }
    guard EVP_PKEY_set1_encoded_public_key(peer, peerPoint, peerPoint.count) == 1 else { return nil }

    guard let context = EVP_PKEY_CTX_new(key, nil) else { return nil }
    defer { EVP_PKEY_CTX_free(context) }
    guard EVP_PKEY_derive_init(context) == 1 else { return nil }
    // This call validates the peer's key.
    guard EVP_PKEY_derive_set_peer(context, peer) == 1 else { return nil }

    let secret = Secret(capacity: Self.coordinateSize) { buffer in
      var size = buffer.count
      return EVP_PKEY_derive(context, buffer.bytes, &size) == 1 ? size : 0
    }
    return secret.isEmpty ? nil : secret
  }
}
