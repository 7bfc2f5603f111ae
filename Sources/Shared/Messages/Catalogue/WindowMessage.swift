/// What both the settings window and the prompt window say.
///
/// In the title of a button, an underscore marks the letter that presses it together with Alt.
package enum WindowMessage {
  package static let applicationName: Message = Message(
    "window.application-name",
    "Fingerprint")

  // MARK: Buttons

  package static let cancelButton: Message = Message(
    "window.cancel-button",
    "_Cancel")

  package static let closeButton: Message = Message(
    "window.close-button",
    "_Close")

  package static let tryAgainButton: Message = Message(
    "window.try-again-button",
    "_Try Again")

  package static let unlockButton: Message = Message(
    "window.unlock-button",
    "_Unlock")

  // MARK: Asking for the account password

  package static let passwordField: Message = Message(
    "window.password-field",
    "Account password")

  package static let checking: Message = Message(
    "window.checking",
    "Checking…")

  package static let enterPasswordToUnlock: Message = Message(
    "window.enter-password-to-unlock",
    "Enter your account password to use your finger again.")

  // MARK: Asking for a touch

  package static let turnOnHeading: Message = Message(
    "window.turn-on-heading",
    "Turn On Fingerprint Sign-In")

  package static let preparingReader: Message = Message(
    "window.preparing-reader",
    "Getting the reader ready…")

  package static func triesLeft(count: Int) -> Message {
    Message(
      "window.tries-left",
      one: "{count} try left",
      other: "{count} tries left",
      count: count)
  }

  // MARK: Why the finger is refused. A button offers the next step, so these name none.

  package static let pausedHeading: Message = Message(
    "window.paused-heading",
    "Fingerprint Is Paused")

  package static let lockedHeading: Message = Message(
    "window.locked-heading",
    "Fingerprint Is Locked")

  package static let enrollmentChanged: Message = Message(
    "window.enrollment-changed",
    "The enrolled fingers changed.")

  package static let passwordChanged: Message = Message(
    "window.password-changed",
    "The account password was changed or must be reset.")

  package static let expired: Message = Message(
    "window.expired",
    "It was too old, or unused for too long.")

  package static let revoked: Message = Message(
    "window.revoked",
    "An administrator revoked it.")

  package static let keyLost: Message = Message(
    "window.key-lost",
    "This machine's key is gone or has changed.")

  package static let lockedOut: Message = Message(
    "window.locked-out",
    "It was locked on request, or after too many misses.")

  package static let tooManyAttempts: Message = Message(
    "window.too-many-attempts",
    "There were too many misses in a row.")

  package static let idle: Message = Message(
    "window.idle",
    "It was unused for too long, or the date has jumped.")

  package static let notEnrolled: Message = Message(
    "window.not-enrolled",
    "No finger is enrolled on this reader.")
}
