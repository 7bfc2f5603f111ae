/// The app's server, as `KeySignIn` needs it.
///
/// Each `signature` is an ES256 JWS. The server must verify it with the key that its `kid` names,
/// check `aud`, `sub`, `action` and `exp`, and accept the challenge in `nonce` only once.
///
/// Throw a `Rejection` when the server says that the key or the account is not valid.
/// Throw any other error when the server does not answer.
public protocol KeyServer: Sendable {
  /// What a sign-in gives the app.
  associatedtype Login: Sendable

  /// Returns a new, single-use challenge of at most 4 KiB.
  func challenge(for account: String) async throws -> String

  /// Adds the key to the account that is signed in. The server must require that account's session too.
  /// If this throws any error, the flow erases the new key.
  func register(_ key: PublicKey, signature: String) async throws

  /// Signs in the account that owns the key. If this throws a `Rejection`, the flow erases the key.
  func signIn(signature: String) async throws -> Login

  /// Removes the key from its account. The flow has already erased the key when it calls this.
  func revoke(signature: String) async throws
}
