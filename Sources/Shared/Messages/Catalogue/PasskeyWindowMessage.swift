/// What the prompt and the settings window say about passkeys.
package enum PasskeyWindowMessage {
  // MARK: The prompt

  package static let createHeading: Message = Message(
    "passkey-window.create-heading",
    "Create a Passkey")

  package static let signInHeading: Message = Message(
    "passkey-window.sign-in-heading",
    "Sign In with a Passkey")

  package static let listHeading: Message = Message(
    "passkey-window.list-heading",
    "List Your Passkeys")

  package static let renameHeading: Message = Message(
    "passkey-window.rename-heading",
    "Rename a Passkey")

  package static let deleteHeading: Message = Message(
    "passkey-window.delete-heading",
    "Delete Passkeys")

  package static let selectHeading: Message = Message(
    "passkey-window.select-heading",
    "Use This Laptop for Passkeys")

  package static let site: Message = Message(
    "passkey-window.site",
    "Site")

  package static let passwordEffect: Message = Message(
    "passkey-window.password-effect",
    "What your password approves")

  package static let fingerCannotBeUsed: Message = Message(
    "passkey-window.finger-cannot-be-used",
    "The finger cannot be used.")

  package static let enterPassword: Message = Message(
    "passkey-window.enter-password",
    "Enter your account password to approve this.")

  package static let approveButton: Message = Message(
    "passkey-window.approve-button",
    "_Approve")

  package static let oneMoment: Message = Message(
    "passkey-window.one-moment",
    "One moment…")

  // MARK: The section of the settings window

  package static let sectionTitle: Message = Message(
    "passkey-window.section-title",
    "Passkeys")

  package static let switchName: Message = Message(
    "passkey-window.switch-name",
    "Passkeys for Websites")

  package static let switchPurpose: Message = Message(
    "passkey-window.switch-purpose",
    """
    Browsers offer this laptop as a security key. A passkey lives only here, and is lost with the laptop or a \
    cleared TPM, so keep another way into each account.
    """)

  package static let stillOffHeading: Message = Message(
    "passkey-window.still-off-heading",
    "Passkeys Are Still Off")

  package static let stillOnHeading: Message = Message(
    "passkey-window.still-on-heading",
    "Passkeys Are Still On")

  package static let search: Message = Message(
    "passkey-window.search",
    "Search by site or account")

  package static let noMatch: Message = Message(
    "passkey-window.no-match",
    "No passkey matches")

  package static func moreMatches(count: Int) -> Message {
    Message(
      "passkey-window.more-matches",
      one: "{count} more; search to find it",
      other: "{count} more; search to find them",
      count: count)
  }

  package static func dates(created: String, lastUsed: String) -> Message {
    Message(
      "passkey-window.dates",
      "Created {created} · Last used {lastUsed}",
      ["created": created, "lastUsed": lastUsed])
  }

  package static let isReplaced: Message = Message(
    "passkey-window.is-replaced",
    "A newer passkey for this account has replaced it")

  // MARK: Removing

  package static func removeButton(account: String, site: String) -> Message {
    Message(
      "passkey-window.remove-button",
      "Remove the passkey of {account} at {site}",
      ["account": account, "site": site])
  }

  package static func removeButtonWithoutAccount(site: String) -> Message {
    Message(
      "passkey-window.remove-button-without-account",
      "Remove the passkey for {site}",
      ["site": site])
  }

  package static let removeHeading: Message = Message(
    "passkey-window.remove-heading",
    "Erase This Passkey?")

  package static let cardCaption: Message = Message(
    "passkey-window.card-caption",
    "Passkey")

  package static let removalWarning: Message = Message(
    "passkey-window.removal-warning",
    "There is no other copy. Make sure that you have another way into the account.")

  package static let notRemovedHeading: Message = Message(
    "passkey-window.not-removed-heading",
    "The Passkey Was Not Erased")

  package static let eraseButton: Message = Message(
    "passkey-window.erase-button",
    "_Erase")

  // MARK: A suspension

  package static func suspendedNotice(count: Int) -> Message {
    Message(
      "passkey-window.suspended-notice",
      one: "{count} passkey is kept, but needs your password for now.",
      other: "{count} passkeys are kept, but need your password for now.",
      count: count)
  }

  package static func suspendedDetail(count: Int) -> Message {
    Message(
      "passkey-window.suspended-detail",
      one: "Only your account password opens your passkey for now.",
      other: "Only your account password opens your {count} passkeys for now.",
      count: count)
  }

  // MARK: The titles of audit events

  package static func createdEvent(site: String) -> Message {
    Message(
      "passkey-window.created-event",
      "Passkey created for {site}",
      ["site": site])
  }

  package static func removedEvent(site: String) -> Message {
    Message(
      "passkey-window.removed-event",
      "Passkey removed for {site}",
      ["site": site])
  }

  package static let severalRemovedEvent: Message = Message(
    "passkey-window.several-removed-event",
    "Passkeys removed")

  package static let revokedEvent: Message = Message(
    "passkey-window.revoked-event",
    "Passkeys revoked")

  package static let suspendedEvent: Message = Message(
    "passkey-window.suspended-event",
    "Finger suspended for passkeys")

  package static let resumedEvent: Message = Message(
    "passkey-window.resumed-event",
    "Finger trusted again for passkeys")
}
