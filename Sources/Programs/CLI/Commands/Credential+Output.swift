import FingerKey
import FingerKeyJSON
import FingerKeyMessages

extension Credential {
  /// The app of a token or a key, for a person to read.
  var appName: String { app?.name ?? "?" }

  var isRevoked: Bool { revocation != nil }

  /// A few words on why the credential was revoked, if it was.
  var revocationLabel: Message? {
    guard let reason = revocation?.reason else { return nil }
    if reason == .expired { return CredentialCommandMessage.expired }
    return CredentialCommandMessage.erased(reason: reason.rawValue)
  }

  var json: JSON { JSON(members: jsonMembers) }

  var jsonMembers: [(String, (any JSONValue)?)] {
    [
      ("app", app?.name),
      ("account", account),
      ("created", created),
      ("last_used", lastUsed),
      ("expires", expires),
      ("expires_unused", expiresUnused),
      ("lasting", isLasting ? true : nil),
      ("protection", protection?.rawValue),
      ("key_id", publicKey?.id),
      ("revoked", revocation?.reason.rawValue),
      ("suspended", suspension?.reason.rawValue),
      ("message", (revocation ?? suspension)?.message),
    ]
  }
}
