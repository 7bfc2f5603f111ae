import FingerKeyMessages
import FingerKeyProtocol

/// What can be known of a passkey without a touch. Times are seconds since 1970, and its texts are safe to print.
///
/// A passkey is lasting: only deleting it, or an administrator, erases it, and the account password always opens it.
public struct Passkey: Equatable, Sendable {
  /// The id under which the site knows it.
  public let id: [UInt8]
  /// The site, such as `example.org`.
  public let site: String
  /// The site's name for the account. It may be empty.
  public let account: String
  /// The site's name for the person. It may be empty.
  public let displayName: String
  /// Whether it signs in before the site knows the account.
  public let isDiscoverable: Bool
  /// Whether a newer passkey for the same account hides it. It still signs in if the site asks for it by its id.
  public let isReplaced: Bool
  /// When it was created.
  public let created: Int
  /// When it was last used, or created if it has not been used.
  public let lastUsed: Int
  /// What protects the private key.
  public let protection: Protection

  package init(payload: PasskeyPayload) {
    id = payload.id
    site = payload.site.printable
    account = payload.account.printable
    displayName = payload.displayName.printable
    isDiscoverable = payload.isDiscoverable
    isReplaced = payload.isReplaced
    created = payload.created
    lastUsed = payload.lastUsed
    protection = payload.protection
  }
}
