/// The kind of a credential, which decides what a matching finger releases.
public enum CredentialKind: String, CaseIterable, Sendable {
  /// A match makes PAM authentication succeed. A user has one credential of this kind.
  case signIn = "sign-in"
  /// A match releases stored bytes. A user has one for each app.
  case token
  /// A match makes one signature with a private key. A user has one for each app.
  case key
}
