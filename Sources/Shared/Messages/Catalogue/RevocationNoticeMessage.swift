/// The notification that `fingerkey-prompt` shows after another program has changed the fingers.
package enum RevocationNoticeMessage {
  package static let signInSummary: Message = Message(
    "revocation-notice.sign-in-summary",
    "Fingerprint sign-in was turned off")

  package static let appsSummary: Message = Message(
    "revocation-notice.apps-summary",
    "Fingerprint was turned off for your apps")

  package static let cause: Message = Message(
    "revocation-notice.cause",
    "A finger was added, replaced or removed.")

  package static func tokenRevoked(app: String) -> Message {
    Message(
      "revocation-notice.token-revoked",
      "The token of {app} was revoked.",
      ["app": app])
  }

  package static func keyRevoked(app: String) -> Message {
    Message(
      "revocation-notice.key-revoked",
      "The key of {app} was revoked.",
      ["app": app])
  }

  package static func tokensRevoked(count: Int) -> Message {
    Message(
      "revocation-notice.tokens-revoked",
      one: "The token of {count} app was revoked.",
      other: "The tokens of {count} apps were revoked.",
      count: count)
  }

  package static func keysRevoked(count: Int) -> Message {
    Message(
      "revocation-notice.keys-revoked",
      one: "The key of {count} app was revoked.",
      other: "The keys of {count} apps were revoked.",
      count: count)
  }

  package static let turnOnButton: Message = Message(
    "revocation-notice.turn-on-button",
    "Turn On Again")

  package static let openSettingsButton: Message = Message(
    "revocation-notice.open-settings-button",
    "Open Settings")
}
