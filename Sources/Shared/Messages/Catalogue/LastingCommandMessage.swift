/// What the commands say about lasting tokens and SSH keys, and about how long the others last.
package enum LastingCommandMessage {
  // MARK: Storing

  package static func storedLastingToken(app: String) -> Message {
    Message(
      "lasting-command.stored-lasting-token",
      "Stored the lasting token of {app}; it never expires, and your account password opens it too.",
      ["app": app])
  }

  package static let clearedTPMLosesIt: Message = Message(
    "lasting-command.cleared-tpm-loses-it",
    "It is bound to this machine's TPM: clearing that, replacing the board or erasing /var/lib/fingerkey loses it.")

  package static let diskHoldsIt: Message = Message(
    "lasting-command.disk-holds-it",
    "No TPM protects it, so it is only as safe as this disk; erasing /var/lib/fingerkey loses it.")

  package static func endsIfUnused(date: String) -> Message {
    Message(
      "lasting-command.ends-if-unused",
      "If it is not used, it is erased on {date} already.",
      ["date": date])
  }

  package static let whatErasesIt: Message = Message(
    "lasting-command.what-erases-it",
    "A change of fingers or a forced password reset erases it.")

  package static let firmwareErasesIt: Message = Message(
    "lasting-command.firmware-erases-it",
    "A firmware or Secure Boot update may erase it too.")

  package static let considerLasting: Message = Message(
    "lasting-command.consider-lasting",
    "If this is your only copy, store it with --lasting.")

  package static func confirmErasingToken(app: String) -> Message {
    Message(
      "lasting-command.confirm-erasing-token",
      "The token of {app} is lasting, and may be your only copy. Erase it?",
      ["app": app])
  }

  package static let usePasswordOption: Message = Message(
    "lasting-command.use-password-option",
    "This token is lasting, so --password opens it with the account password.")

  // MARK: Lists

  package static let lasting: Message = Message(
    "lasting-command.lasting",
    "never (lasting)")

  package static func suspended(reason: String) -> Message {
    Message(
      "lasting-command.suspended",
      "suspended ({reason})",
      ["reason": reason])
  }

  package static let ready: Message = Message(
    "lasting-command.ready",
    "ready")

  package static let nameHeading: Message = Message(
    "lasting-command.name-heading",
    "NAME")

  package static let fingerprintHeading: Message = Message(
    "lasting-command.fingerprint-heading",
    "FINGERPRINT")

  package static let stateHeading: Message = Message(
    "lasting-command.state-heading",
    "STATE")

  package static let sshKeysLabel: Message = Message(
    "lasting-command.ssh-keys-label",
    "SSH keys")

  package static let suspendedLabel: Message = Message(
    "lasting-command.suspended-label",
    "Suspended")

  // MARK: SSH keys

  package static func madeSSHKey(name: String, fingerprint: String) -> Message {
    Message(
      "lasting-command.made-ssh-key",
      "Made the SSH key {name}, {fingerprint}.",
      ["name": name, "fingerprint": fingerprint])
  }

  package static let keepSecondKey: Message = Message(
    "lasting-command.keep-second-key",
    "It cannot be copied, so keep a second way into each server.")

  package static func afterSSHKey(name: String) -> Message {
    Message(
      "lasting-command.after-ssh-key",
      "Run `fingerkey ssh setup` once, and give servers the line that `fingerkey ssh public {name}` prints.",
      ["name": name])
  }

  package static let noSSHKeys: Message = Message(
    "lasting-command.no-ssh-keys",
    "There are no SSH keys; `fingerkey ssh create NAME` makes one.")

  package static func confirmErasingSSHKey(name: String) -> Message {
    Message(
      "lasting-command.confirm-erasing-ssh-key",
      "There is no other copy of the SSH key {name}. Erase it?",
      ["name": name])
  }

  package static func deletedSSHKey(name: String) -> Message {
    Message(
      "lasting-command.deleted-ssh-key",
      "Erased the SSH key {name}; take it off your servers too.",
      ["name": name])
  }

  package static func noSSHKeyToDelete(name: String) -> Message {
    Message(
      "lasting-command.no-ssh-key-to-delete",
      "There was no SSH key {name}.",
      ["name": name])
  }

  // MARK: Changing and trusting the fingers

  package static let changeSuspends: Message = Message(
    "lasting-command.change-suspends",
    "A change does not erase these, but only the account password opens them until you run `fingerkey trust`:")

  package static func lastingToken(app: String) -> Message {
    Message(
      "lasting-command.lasting-token",
      "the lasting token of {app}",
      ["app": app])
  }

  package static func sshKey(name: String) -> Message {
    Message(
      "lasting-command.ssh-key",
      "the SSH key {name}",
      ["name": name])
  }

  package static let fingersToTrust: Message = Message(
    "lasting-command.fingers-to-trust",
    "These fingers will be trusted:")

  package static let fingersWillOpen: Message = Message(
    "lasting-command.fingers-will-open",
    "Each of these fingers will then open:")

  package static let nothingSuspended: Message = Message(
    "lasting-command.nothing-suspended",
    "Nothing is suspended.")

  package static func resumed(count: Int) -> Message {
    Message(
      "lasting-command.resumed",
      one: "The finger opens {count} suspended credential again.",
      other: "The finger opens {count} suspended credentials again.",
      count: count)
  }

  package static let runTrust: Message = Message(
    "lasting-command.run-trust",
    "Run `fingerkey trust`, so that the finger opens your lasting tokens, SSH keys and passkeys again.")
}
