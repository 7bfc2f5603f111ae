/// The largest inputs that the service accepts. Sizes are in bytes.
public enum Limits {
  /// The size of a token.
  public static let secret: Int = 64 * 1024
  /// The size of the context that an app stores with a credential.
  public static let context: Int = 16 * 1024
  /// The size of a challenge to sign.
  public static let challenge: Int = 4 * 1024
  /// The size of an app id, an account name or the reason for a prompt.
  public static let text: Int = 255
  /// The size of an account password. PAM itself accepts no more.
  public static let password: Int = 511
  /// How many tokens, keys and SSH keys one user can have in total.
  public static let credentialsPerUser: Int = 256
  /// How many passkeys one user can have.
  public static let passkeysPerUser: Int = 2000
  /// How many of those can be for one site.
  public static let passkeysPerSite: Int = 100
  /// The size of a site's own id for an account.
  package static let userHandle: Int = 64
  /// The size of the data that an SSH key signs.
  package static let sshData: Int = 32 * 1024
  /// For how many seconds after its touch a token can be replaced.
  package static let refreshSeconds: Int = 300
  /// How long to wait for the account database.
  package static let accountLookupTime: Duration = .seconds(4)
}
