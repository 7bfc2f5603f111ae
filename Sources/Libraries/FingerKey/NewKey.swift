import FingerKeyDBus
import FingerKeyProtocol

/// A key pair that has just been created.
public struct NewKey: Equatable, Sendable {
  /// The description of the key.
  public let credential: Credential
  /// The half of the key to register with the server.
  public let publicKey: PublicKey
  /// The JWS with the action `register`, if a challenge was given.
  public let signature: String?
}

extension NewKey {
  /// Reads the reply to `CreateKey`.
  init(reply: [BusValue]) throws(Refusal) {
    let payload = try CredentialPayload(reply: reply.first)
    let credential = try Credential(reply: payload)
    guard let publicKey = credential.publicKey else {
      throw Refusal(.serviceUnavailable)
    }
    self.init(
      credential: credential,
      publicKey: publicKey,
      signature: payload.signature)
  }
}
