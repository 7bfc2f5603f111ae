import FingerKeyProtocol

/// The public half of a P-256 key pair, in the forms that servers take.
public struct PublicKey: Equatable, Sendable {
  /// The key's JWK thumbprint, which is the `kid` of its signatures.
  public let id: String
  /// The key as a SubjectPublicKeyInfo in PEM.
  public let pem: String
  /// The key as a JWK, which is a JSON object.
  public let jwk: String

  init(_ payload: PublicKeyPayload) {
    id = payload.id
    pem = payload.pem
    jwk = payload.jwk
  }
}
