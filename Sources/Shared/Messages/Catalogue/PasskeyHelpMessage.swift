/// The help on the `passkey` commands, and what is wrong with their command lines.
package enum PasskeyHelpMessage {
  package static let heading: Message = Message(
    "passkey-help.heading",
    "Passkeys for websites")

  // MARK: Commands

  package static let enable: Message = Message(
    "passkey-help.enable",
    "Let browsers use this laptop for passkeys")

  package static let enableDetails: Message = Message(
    "passkey-help.enable-details",
    """
    Browsers then find a security key that asks for your finger, or for the account password. This needs the \
    package fingerkey-passkeys, and fingerkey-prompt on the desktop.
    """)

  package static let disable: Message = Message(
    "passkey-help.disable",
    "Hide the passkeys from browsers, and erase nothing")

  package static let list: Message = Message(
    "passkey-help.list",
    "List the passkeys")

  package static let delete: Message = Message(
    "passkey-help.delete",
    "Erase passkeys, after a touch")

  package static let deleteDetails: Message = Message(
    "passkey-help.delete-details",
    """
    Without ACCOUNT, this erases the passkeys of every account at SITE. With --all in place of SITE, it erases all \
    of them. It lists them and asks first. The site is not told.
    """)

  package static let newest: Message = Message(
    "passkey-help.newest",
    "Only the newest of them, so that one which it has replaced works again")

  // MARK: Mistakes

  package static func siteOrAll(usage: String) -> Message {
    Message(
      "passkey-help.site-or-all",
      "Name one site and, if you like, one account, or else give --all; use `{usage}`.",
      ["usage": usage])
  }
}
