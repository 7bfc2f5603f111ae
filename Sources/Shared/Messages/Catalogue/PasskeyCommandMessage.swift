/// What the commands say about passkeys.
package enum PasskeyCommandMessage {
  // MARK: Turning them on and off

  package static let enabled: Message = Message(
    "passkey-command.enabled",
    "Passkeys are on. When a site offers a passkey, choose the security key in the browser, and touch the reader.")

  package static let livesOnlyHere: Message = Message(
    "passkey-command.lives-only-here",
    "A passkey lives only on this laptop, so keep another way into each account.")

  package static let noFinger: Message = Message(
    "passkey-command.no-finger",
    "No finger is enrolled, so each request asks for the account password; run `fingerkey enroll`.")

  package static let noReader: Message = Message(
    "passkey-command.no-reader",
    "No reader was found, so each request asks for the account password; see `fingerkey doctor`.")

  package static let disabled: Message = Message(
    "passkey-command.disabled",
    "Passkeys are off. Nothing was erased, and `fingerkey passkey enable` makes them work again.")

  // MARK: The list

  package static let siteHeading: Message = Message(
    "passkey-command.site-heading",
    "SITE")

  package static let kindHeading: Message = Message(
    "passkey-command.kind-heading",
    "KIND")

  package static let createdHeading: Message = Message(
    "passkey-command.created-heading",
    "CREATED")

  package static let discoverable: Message = Message(
    "passkey-command.discoverable",
    "discoverable")

  package static let notDiscoverable: Message = Message(
    "passkey-command.not-discoverable",
    "needs user name")

  package static let replaced: Message = Message(
    "passkey-command.replaced",
    "replaced")

  package static let noPasskeys: Message = Message(
    "passkey-command.no-passkeys",
    "There are no passkeys.")

  // MARK: Deleting

  package static func unknownSite(typed: String, nearest: String) -> Message {
    Message(
      "passkey-command.unknown-site",
      "There is no passkey for {typed}; did you mean {nearest}?",
      ["typed": typed, "nearest": nearest])
  }

  package static func unknownAccount(typed: String, site: String, nearest: String) -> Message {
    Message(
      "passkey-command.unknown-account",
      "There is no passkey of {typed} at {site}; did you mean {nearest}?",
      ["typed": typed, "site": site, "nearest": nearest])
  }

  package static func wouldErase(count: Int) -> Message {
    Message(
      "passkey-command.would-erase",
      one: "This erases {count} passkey, of which there is no other copy:",
      other: "This erases {count} passkeys, of which there is no other copy:",
      count: count)
  }

  package static let confirmErasing: Message = Message(
    "passkey-command.confirm-erasing",
    "Without another way in, you lose access to each account above. Erase?")

  package static let usePasswordOption: Message = Message(
    "passkey-command.use-password-option",
    "With --password, the account password takes the place of the touch.")

  package static func erased(count: Int) -> Message {
    Message(
      "passkey-command.erased",
      one: "Erased {count} passkey; remove it from the account's settings at the site too.",
      other: "Erased {count} passkeys; remove them from each account's settings at its site too.",
      count: count)
  }

  // MARK: Other commands

  package static func listItem(count: Int) -> Message {
    Message(
      "passkey-command.list-item",
      one: "{count} passkey",
      other: "{count} passkeys",
      count: count)
  }

  package static let statusLabel: Message = Message(
    "passkey-command.status-label",
    "Passkeys")

  package static func statusOn(count: Int) -> Message {
    Message(
      "passkey-command.status-on",
      "on, {count} stored",
      ["count": count])
  }

  package static func statusOff(count: Int) -> Message {
    Message(
      "passkey-command.status-off",
      "off, {count} stored",
      ["count": count])
  }

  package static let requestHeading: Message = Message(
    "passkey-command.request-heading",
    "REQUEST")

  package static let createdEvent: Message = Message(
    "passkey-command.created-event",
    "passkey created")

  package static let deletedEvent: Message = Message(
    "passkey-command.deleted-event",
    "passkey deleted")

  // MARK: The doctor

  package static let deviceRuns: Message = Message(
    "passkey-command.device-runs",
    "Passkeys are on, and their device is running.")

  package static let packageIsMissing: Message = Message(
    "passkey-command.package-is-missing",
    "Passkeys are on, but the package fingerkey-passkeys is not installed.")

  package static let installPackage: Message = Message(
    "passkey-command.install-package",
    "Install fingerkey-passkeys, or run `fingerkey passkey disable`.")

  package static let uhidIsMissing: Message = Message(
    "passkey-command.uhid-is-missing",
    "Passkeys are on, but /dev/uhid is missing, so their device cannot be made.")

  package static let loadUHID: Message = Message(
    "passkey-command.load-uhid",
    "Run `sudo modprobe uhid`, and then `sudo systemctl restart fingerkey-passkeys`.")

  package static let unitIsDown: Message = Message(
    "passkey-command.unit-is-down",
    "Passkeys are on, but their device is not running.")

  package static let restartUnit: Message = Message(
    "passkey-command.restart-unit",
    "See `systemctl status fingerkey-passkeys`, and then run `sudo systemctl restart fingerkey-passkeys`.")

  package static func promptIsMissing(user: String) -> Message {
    Message(
      "passkey-command.prompt-is-missing",
      "fingerkey-prompt is not running for {user}, and passkeys work only with a prompt on the screen.",
      ["user": user])
  }

  package static let startPrompt: Message = Message(
    "passkey-command.start-prompt",
    "Install fingerkey-desktop and log in to the desktop again, or start `fingerkey-prompt` there.")
}
