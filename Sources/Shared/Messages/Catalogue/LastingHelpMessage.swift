/// The help on lasting tokens and SSH keys.
package enum LastingHelpMessage {
  package static let sshHeading: Message = Message(
    "lasting-help.ssh-heading",
    "SSH and git")

  // MARK: Commands

  package static let trust: Message = Message(
    "lasting-help.trust",
    "Review the fingers, and resume what was suspended")

  package static let trustDetails: Message = Message(
    "lasting-help.trust-details",
    """
    After a change of fingers, only the account password opens lasting tokens, SSH keys and passkeys. This shows the \
    fingers, then needs that password and a touch. Sign-in stays as it is.
    """)

  package static let sshCreate: Message = Message(
    "lasting-help.ssh-create",
    "Make an SSH key that signs only after a touch")

  package static let sshCreateDetails: Message = Message(
    "lasting-help.ssh-create-details",
    """
    The key is P-256, in the TPM where there is one, and cannot be copied. It never expires, and a change of fingers \
    does not erase it. The account password works in place of the touch.
    """)

  package static let sshPublic: Message = Message(
    "lasting-help.ssh-public",
    "Print a key's line for authorized_keys")

  package static let sshList: Message = Message(
    "lasting-help.ssh-list",
    "List the SSH keys")

  package static let sshDelete: Message = Message(
    "lasting-help.ssh-delete",
    "Erase an SSH key, without a touch")

  // MARK: Options

  package static let lasting: Message = Message(
    "lasting-help.lasting",
    "Keep it through finger changes, and with no end date")

  package static let lastingDetails: Message = Message(
    "lasting-help.lasting-details",
    "Use --lasting for a secret of which you have no other copy; the account password then opens it too.")

  package static let password: Message = Message(
    "lasting-help.password",
    "Give the account password in place of the touch")
}
