/// What a signature is for. The raw value is the `action` claim of its JWS.
public enum KeyAction: String, CaseIterable, Sendable {
  /// The signature asks a server to trust a new key.
  case register
  /// The signature asks a server to sign the user in.
  case signIn = "sign-in"
  /// The signature asks a server to stop trusting the key.
  case revoke
}
