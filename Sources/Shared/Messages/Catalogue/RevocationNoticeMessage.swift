/// The notification that `fingerkey-prompt` shows after another program has changed the fingers.
package enum RevocationNoticeMessage {
  package static let signInSummary: Message = Message(
    "revocation-notice.sign-in-summary",
    "Fingerprint sign-in was turned off")

  package static let appsSummary: Message = Message(
    "revocation-notice.apps-summary",
    "Fingerprint was turned off for your apps")

  package static let suspendedSummary: Message = Message(
    "revocation-notice.suspended-summary",
    "Fingerprint was suspended")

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

  package static func tokenSuspended(app: String) -> Message {
    Message(
      "revocation-notice.token-suspended",
      "The lasting token of {app} is kept, but needs your password for now.",
      ["app": app])
  }

  package static func sshKeySuspended(name: String) -> Message {
    Message(
      "revocation-notice.ssh-key-suspended",
      "The SSH key {name} is kept, but needs your password for now.",
      ["name": name])
  }

  package static func tokensSuspended(count: Int) -> Message {
    Message(
      "revocation-notice.tokens-suspended",
      one: "{count} lasting token is kept, but needs your password for now.",
      other: "{count} lasting tokens are kept, but need your password for now.",
      count: count)
  }

  package static func sshKeysSuspended(count: Int) -> Message {
    Message(
      "revocation-notice.ssh-keys-suspended",
      one: "{count} SSH key is kept, but needs your password for now.",
      other: "{count} SSH keys are kept, but need your password for now.",
      count: count)
  }

  package static let reviewFingers: Message = Message(
    "revocation-notice.review-fingers",
    "Review your fingers in the settings to use them again.")

  package static let turningOnResumes: Message = Message(
    "revocation-notice.turning-on-resumes",
    "Turning sign-in on again also lets your finger open what is kept.")

  package static let resumeButton: Message = Message(
    "revocation-notice.resume-button",
    "Review and Resume")

  package static let turnOnButton: Message = Message(
    "revocation-notice.turn-on-button",
    "Turn On Again")

  package static let openSettingsButton: Message = Message(
    "revocation-notice.open-settings-button",
    "Open Settings")
}
