/// What the desktop programs say about SSH keys.
package enum SSHKeyWindowMessage {
  // MARK: The list

  package static let sectionTitle: Message = Message(
    "ssh-key-window.section-title",
    "SSH Keys")

  package static let noKeys: Message = Message(
    "ssh-key-window.no-keys",
    "None yet; “fingerkey ssh create NAME” in a terminal makes one")

  package static func inTPM(date: String) -> Message {
    Message(
      "ssh-key-window.in-tpm",
      "Held by the TPM · Last used {date}",
      ["date": date])
  }

  /// It does not say "host key", which means something else in SSH.
  package static func underHostKey(date: String) -> Message {
    Message(
      "ssh-key-window.under-host-key",
      "Sealed on disk, without a TPM · Last used {date}",
      ["date": date])
  }

  package static func listItem(name: String) -> Message {
    Message(
      "ssh-key-window.list-item",
      "The SSH key {name}",
      ["name": name])
  }

  // MARK: Copying the public key

  package static func copyButton(name: String) -> Message {
    Message(
      "ssh-key-window.copy-button",
      "Copy the public key of {name}",
      ["name": name])
  }

  package static let copiedHeading: Message = Message(
    "ssh-key-window.copied-heading",
    "Public Key Copied")

  package static let whereToPaste: Message = Message(
    "ssh-key-window.where-to-paste",
    "Paste it into ~/.ssh/authorized_keys on a server, or into the settings of your git host.")

  package static let publicKey: Message = Message(
    "ssh-key-window.public-key",
    "On the clipboard")

  // MARK: Removing

  package static func removeButton(name: String) -> Message {
    Message(
      "ssh-key-window.remove-button",
      "Remove the SSH key {name}",
      ["name": name])
  }

  package static let removeHeading: Message = Message(
    "ssh-key-window.remove-heading",
    "Erase This SSH Key?")

  package static func hasNoOtherCopy(name: String) -> Message {
    Message(
      "ssh-key-window.has-no-other-copy",
      "There is no other copy of the SSH key {name}. Removing it erases it for good.",
      ["name": name])
  }

  package static let keepAnotherWayIn: Message = Message(
    "ssh-key-window.keep-another-way-in",
    "Make sure that you have another way into each server that accepts it.")

  package static func revokedKeyLeavesList(name: String) -> Message {
    Message(
      "ssh-key-window.revoked-key-leaves-list",
      "The SSH key {name} was revoked, so only its entry in this list is left to remove.",
      ["name": name])
  }

  // MARK: The prompt

  package static let createHeading: Message = Message(
    "ssh-key-window.create-heading",
    "Create an SSH Key")

  package static let useHeading: Message = Message(
    "ssh-key-window.use-heading",
    "Use an SSH Key")

  package static let forwardedHeading: Message = Message(
    "ssh-key-window.forwarded-heading",
    "Forwarded SSH Request")

  package static func newKey(name: String) -> Message {
    Message(
      "ssh-key-window.new-key",
      "New SSH key {name}",
      ["name": name])
  }

  package static let keyIsIdle: Message = Message(
    "ssh-key-window.key-is-idle",
    "An SSH key was unused for long, or the date has jumped; nothing is lost.")

  // MARK: The titles of audit events

  package static func createdEvent(name: String) -> Message {
    Message(
      "ssh-key-window.created-event",
      "SSH key {name} created",
      ["name": name])
  }

  package static func removedEvent(name: String) -> Message {
    Message(
      "ssh-key-window.removed-event",
      "SSH key {name} removed",
      ["name": name])
  }

  package static func revokedEvent(name: String) -> Message {
    Message(
      "ssh-key-window.revoked-event",
      "SSH key {name} revoked",
      ["name": name])
  }

  package static func matchEvent(name: String) -> Message {
    Message(
      "ssh-key-window.match-event",
      "Finger matched for the SSH key {name}",
      ["name": name])
  }

  package static func missEvent(name: String) -> Message {
    Message(
      "ssh-key-window.miss-event",
      "Finger did not match for the SSH key {name}",
      ["name": name])
  }

  package static func fallbackEvent(name: String) -> Message {
    Message(
      "ssh-key-window.fallback-event",
      "Ended without a match for the SSH key {name}",
      ["name": name])
  }

  package static func suspendedEvent(name: String) -> Message {
    Message(
      "ssh-key-window.suspended-event",
      "Finger suspended for the SSH key {name}",
      ["name": name])
  }

  package static func resumedEvent(name: String) -> Message {
    Message(
      "ssh-key-window.resumed-event",
      "Finger trusted again for the SSH key {name}",
      ["name": name])
  }

  package static func approvedUseEvent(name: String) -> Message {
    Message(
      "ssh-key-window.approved-use-event",
      "Earlier approval used for the SSH key {name}",
      ["name": name])
  }

  package static func passwordUsedEvent(name: String) -> Message {
    Message(
      "ssh-key-window.password-used-event",
      "Password used for the SSH key {name}",
      ["name": name])
  }
}
