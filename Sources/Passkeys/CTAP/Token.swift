import FingerKeyCore
import FingerKeyProtocol
import FingerKeyWebAuthn

/// A request's `pinUvAuthParam`, which shows that its client is the one that got the token.
struct TokenProof: Sendable {
  let signature: [UInt8]
  let pinProtocol: PINProtocol

  var isEmpty: Bool { signature.isEmpty }
}

/// The `pinUvAuthToken`. It ties the service's grant to one client. The service enforces what that grant allows.
struct Token {
  private static let size: Int = 32
  /// A window that manages passkeys keeps its token. The service ends a grant much sooner.
  private static let lifetime: Duration = .seconds(300)

  let secret: Secret = .random(count: size)
  let request: TokenRequest
  let channel: UInt32
  /// The discoverable passkeys that the touch has allowed the client to list.
  var passkeys: [PasskeyPayload] = []
  private let expiry: Duration

  init(for request: TokenRequest, on channel: UInt32, at now: Duration) {
    self.request = request
    self.channel = channel
    expiry = now + Self.lifetime
  }

  func hasExpired(at now: Duration) -> Bool {
    now >= expiry
  }

  func verify(_ proof: TokenProof, of message: [UInt8]) throws(CTAPError) {
    guard proof.pinProtocol == request.pinProtocol else { throw .pinAuthInvalid }
    try proof.pinProtocol.verify(proof.signature, of: message, key: secret)
  }
}
