/// The app's server, as `KeySignIn` needs it. Each `signature` is an ES256 JWS: the server checks it with the key that
/// its `kid` names, checks `aud`, `sub`, `action` and `exp`, and uses up the challenge in `nonce`.
///
/// Throw a `Rejection` when the server says that the key or the account is no good, and any other error when it does
/// not answer.
public protocol KeyServer: Sendable {
  /// What a sign-in gives the app.
  associatedtype Login: Sendable

  /// A new, single-use challenge of at most 4 KiB.
  func challenge(for account: String) async throws -> String
  /// Adds the key to the account that is signed in. The server must ask for that session, too.
  func register(_ key: PublicKey, signature: String) async throws
  func signIn(signature: String) async throws -> Login
  /// Drops the key.
  func revoke(signature: String) async throws
}
