internal import CFingerKeyCrypto
import FingerKeyCrypto
import FingerKeyJSON

/// The public half of a P-256 key.
package struct P256PublicKey: Equatable, Sendable {
  /// The size in bytes of a coordinate, and of each half of a signature.
  static let numberSize: Int = 32
  static let pointSize: Int = 1 + 2 * numberSize
  static let uncompressedMarker: UInt8 = UInt8(POINT_CONVERSION_UNCOMPRESSED.rawValue)

  /// The point in uncompressed form: the marker byte, then x, then y.
  package let point: [UInt8]

  package init?(point: [UInt8]) {
    guard point.count == Self.pointSize else { return nil }
    guard point.first == Self.uncompressedMarker else { return nil }
    self.point = point
  }

  /// The JWK thumbprint of RFC 7638.
  package var id: String {
    let requiredJSON = JSON(members: requiredMembers)
    return Base64URL.encode(Hashes.sha256(Array(requiredJSON.text.utf8)))
  }

  /// The key as a JSON Web Key.
  package var jwk: String {
    let otherMembers: [(String, (any JSONValue)?)] = [
      ("kid", id),
      ("alg", "ES256"),
      ("use", "sig"),
    ]
    return JSON(members: requiredMembers + otherMembers).text
  }

  /// The key as a SubjectPublicKeyInfo in PEM. It is empty only if libcrypto runs out of memory.
  package var pem: String {
    guard let keyInfo = makeSubjectPublicKeyInfo() else { return "" }
    defer { X509_PUBKEY_free(keyInfo) }
    guard let output = BIO_new(BIO_s_mem()) else { return "" }
    defer { BIO_free(output) }
    guard PEM_write_bio_X509_PUBKEY(output, keyInfo) == 1 else { return "" }

    let size = BIO_ctrl_pending(output)
    var text = [UInt8](repeating: 0, count: size)
    guard BIO_read(output, &text, CInt(size)) == size else { return "" }
    return String(decoding: text, as: UTF8.self)
  }

  /// The members that a JWK must have. The thumbprint needs them in alphabetical order.
  private var requiredMembers: [(String, (any JSONValue)?)] {
    let coordinates = point.dropFirst()
    let x = coordinates.prefix(Self.numberSize)
    let y = coordinates.suffix(Self.numberSize)
    return [
      ("crv", "P-256"),
      ("kty", "EC"),
      ("x", Base64URL.encode(x)),
      ("y", Base64URL.encode(y)),
    ]
  }

  /// Returns an `X509_PUBKEY`, which the caller must free.
  ///
  /// It is filled in directly. An `EVP_PKEY` would make libcrypto search for an encoder for each key
  /// in a listing.
  private func makeSubjectPublicKeyInfo() -> OpaquePointer? {
    guard let keyInfo = X509_PUBKEY_new() else { return nil }
    guard let pointCopy = CRYPTO_memdup(point, point.count, nil, 0) else {
      X509_PUBKEY_free(keyInfo)
      return nil
    }
    let algorithm = OBJ_nid2obj(NID_X9_62_id_ecPublicKey)
    let curve = OBJ_nid2obj(NID_X9_62_prime256v1)
    // SAFETY: on success, `keyInfo` owns `pointCopy`. The two object ids are static.
    let status = X509_PUBKEY_set0_param(
      keyInfo,
      algorithm,
      V_ASN1_OBJECT,
      UnsafeMutableRawPointer(curve),
      pointCopy.assumingMemoryBound(to: UInt8.self),
      CInt(point.count))
    guard status == 1 else {
      CRYPTO_free(pointCopy, nil, 0)
      X509_PUBKEY_free(keyInfo)
      return nil
    }
    return keyInfo
  }
}
