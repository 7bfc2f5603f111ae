internal import CFingerKeyCrypto
import FingerKeyCore
import FingerKeyJSON

/// The public half of a P-256 key.
package struct P256PublicKey: Equatable, Sendable {
  /// Uncompressed: 4, then x and y.
  package let point: [UInt8]

  package init?(point: [UInt8]) {
    guard point.count == 65, point.first == 4 else { return nil }
    self.point = point
  }

  /// The JWK thumbprint of RFC 7638, whose input is the required members in alphabetical order.
  package var id: String { base64URL(Crypto.sha256(JSON(members: members).text)) }

  package var jwk: String { JSON(members: members + [("kid", id), ("alg", "ES256"), ("use", "sig")]).text }

  /// A SubjectPublicKeyInfo. All that comes before the point is the same for every P-256 key.
  package var pem: String {
    let start: [UInt8] = [
      0x30, 0x59, 0x30, 0x13, 0x06, 0x07, 0x2A, 0x86, 0x48, 0xCE, 0x3D, 0x02, 0x01, 0x06, 0x08, 0x2A, 0x86, 0x48, 0xCE,
      0x3D, 0x03, 0x01, 0x07, 0x03, 0x42, 0x00,
    ]
    let text = Secret(start + point).base64.revealText()
    return "-----BEGIN PUBLIC KEY-----\n\(text.prefix(64))\n\(text.dropFirst(64))\n-----END PUBLIC KEY-----\n"
  }

  private var members: [(String, (any JSONValue)?)] {
    [("crv", "P-256"), ("kty", "EC"), ("x", base64URL(point[1..<33])), ("y", base64URL(point[33...]))]
  }
}

/// What a key signs: an ES256 JWS in compact form, less its signature.
package struct UnsignedJWS: Sendable {
  /// How long a server should accept it, in seconds.
  private static let validity: Int = 300

  private let text: String

  package init(challenge: String, app: AppID, account: String?, action: KeyAction, key: P256PublicKey, date: Int) {
    let header: JSON = ["alg": "ES256", "typ": "JWT", "kid": key.id]
    let claims: JSON = [
      "nonce": challenge, "aud": app.name, "sub": account, "action": action.rawValue, "iat": date,
      "exp": date + Self.validity,
    ]
    text = base64URL(header.text.utf8) + "." + base64URL(claims.text.utf8)
  }

  package var digest: [UInt8] { Crypto.sha256(text) }

  package func signed(_ signature: [UInt8]) -> String { text + "." + base64URL(signature) }
}

/// P-256 keys for a machine with no TPM.
package enum SoftwareKey {
  /// The private key is in DER.
  package static func make() throws(VaultError) -> (privateKey: Secret, publicKey: P256PublicKey) {
    var (key, point, length): (OpaquePointer?, [UInt8], Int) = (nil, [UInt8](repeating: 0, count: 65), 0)
    let context = EVP_PKEY_CTX_new_from_name(nil, "EC", nil)
    defer {
      EVP_PKEY_CTX_free(context)
      EVP_PKEY_free(key)
    }
    guard EVP_PKEY_keygen_init(context) == 1, EVP_PKEY_CTX_set_group_name(context, "P-256") == 1,
      EVP_PKEY_generate(context, &key) == 1, EVP_PKEY_get_octet_string_param(key, "pub", &point, 65, &length) == 1,
      let publicKey = P256PublicKey(point: Array(point.prefix(length)))
    else { throw .crypto }
    let encoded = Secret(capacity: Int(i2d_PrivateKey(key, nil))) { buffer in
      var next = buffer.bytes
      return buffer.isEmpty ? 0 : Int(i2d_PrivateKey(key, &next))
    }
    guard !encoded.isEmpty else { throw .crypto }
    return (encoded, publicKey)
  }

  /// ECDSA over a SHA-256 digest, as the 64 bytes of r and s.
  package static func sign(_ digest: [UInt8], with privateKey: Secret) throws(VaultError) -> [UInt8] {
    let key = privateKey.withBytes { encoded in
      var next = encoded.bytes
      return d2i_PrivateKey(EVP_PKEY_EC, nil, &next, encoded.count)
    }
    let context = key.flatMap { EVP_PKEY_CTX_new($0, nil) }
    defer {
      EVP_PKEY_CTX_free(context)
      EVP_PKEY_free(key)
    }
    var (encoded, length) = ([UInt8](repeating: 0, count: 72), 72)
    guard digest.count == 32, EVP_PKEY_sign_init(context) == 1,
      EVP_PKEY_sign(context, &encoded, &length, digest, digest.count) == 1
    else { throw .crypto }
    let pair = encoded.withUnsafeBufferPointer { buffer in
      var next = buffer.baseAddress
      return d2i_ECDSA_SIG(nil, &next, length)
    }
    defer { ECDSA_SIG_free(pair) }
    var (r, s) = ([UInt8](repeating: 0, count: 32), [UInt8](repeating: 0, count: 32))
    guard pair != nil, BN_bn2binpad(ECDSA_SIG_get0_r(pair), &r, 32) == 32,
      BN_bn2binpad(ECDSA_SIG_get0_s(pair), &s, 32) == 32
    else { throw .crypto }
    return r + s
  }
}

private func base64URL(_ bytes: some Collection<UInt8>) -> String {
  String(Secret(bytes).base64.revealText().compactMap { $0 == "=" ? nil : $0 == "+" ? "-" : $0 == "/" ? "_" : $0 })
}
