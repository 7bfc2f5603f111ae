import FingerKeyDBus
import FingerKeyProtocol

/// A stored token, released after a touch.
public struct Token: Equatable, Sendable {
  /// The bytes that were stored.
  public let secret: Secret
  /// The text that was stored beside the secret, usually JSON. An empty one comes back as nil.
  public let context: String?
  /// The description of the token.
  public let credential: Credential
}

extension Token {
  /// Reads the reply to `GetToken`.
  init(reply: [BusValue]) throws(Refusal) {
    guard let secret = reply.first?.bytes else {
      throw Refusal(.serviceUnavailable)
    }
    let payload = try CredentialPayload(reply: reply.last)
    let credential = try Credential(reply: payload)
    self.init(
      secret: secret,
      context: payload.context,
      credential: credential)
  }
}
