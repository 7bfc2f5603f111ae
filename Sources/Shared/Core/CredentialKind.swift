/// What a touch gives.
public enum CredentialKind: String, CaseIterable, Sendable {
  /// Success in PAM. A user has one.
  case signIn = "sign-in"
  /// Stored bytes. A user has one for each app.
  case token
  /// A signature. A user has one for each app.
  case key
}

/// What holds the key that seals a secret.
public enum Protection: String, Sendable {
  /// A file that only root can read, together with the machine id.
  case hostKey = "host-key"
  case tpm
}

/// What a signature is for: the `action` claim of its JWS.
public enum KeyAction: String, CaseIterable, Sendable {
  case register
  case signIn = "sign-in"
  case revoke
}
