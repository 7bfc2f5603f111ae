/// The most that the service accepts. Sizes are in bytes.
public enum Limits {
  public static let secret: Int = 64 * 1024
  public static let context: Int = 16 * 1024
  public static let challenge: Int = 4 * 1024
  /// An app id, an account or a reason.
  public static let text: Int = 255
  /// What PAM itself takes.
  public static let password: Int = 511
  public static let credentialsPerUser: Int = 256
  /// How long after its touch a token can be replaced.
  package static let refreshSeconds: Int = 300
  /// How long the account database is waited for.
  package static let accountLookupTime: Duration = .seconds(4)
}
