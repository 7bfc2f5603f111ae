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
}
