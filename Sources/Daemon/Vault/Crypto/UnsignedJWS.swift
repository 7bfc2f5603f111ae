import FingerKeyCore
import FingerKeyCrypto
import FingerKeyJSON

/// What a key signs: an ES256 JWS in compact form, without its signature.
package struct UnsignedJWS: Sendable {
  /// How long a server should accept the JWS.
  private static let secondsValid: Int = 300

  private let signingInput: String

  package init(
    challenge: String,
    app: AppID,
    account: String?,
    action: KeyAction,
    key: P256PublicKey,
    date: Int
  ) {
    let header: JSON = [
      "alg": "ES256",
      "typ": "JWT",
      "kid": key.id,
    ]
    let claims: JSON = [
      "nonce": challenge,
      "aud": app.name,
      "sub": account,
      "action": action.rawValue,
      "iat": date,
      "exp": date + Self.secondsValid,
    ]
    let encodedHeader = Base64URL.encode(header.text.utf8)
    let encodedClaims = Base64URL.encode(claims.text.utf8)
    signingInput = encodedHeader + "." + encodedClaims
  }

  /// The SHA-256 digest to sign.
  package var digest: [UInt8] {
    Hashes.sha256(Array(signingInput.utf8))
  }

  /// Returns the complete JWS.
  package func signed(_ signature: [UInt8]) -> String {
    signingInput + "." + Base64URL.encode(signature)
  }
}
