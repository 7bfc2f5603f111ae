/// What the settings window says as it leads through the setup.
package enum SetupWindowMessage {
  package static let offerTitle: Message = Message(
    "setup-window.offer-title",
    "Fingerprint Sign-In Is Not Set Up")

  package static let offerDetail: Message = Message(
    "setup-window.offer-detail",
    "A few steps add the finger to sudo, the login and the lock screen.")

  package static let setUpButton: Message = Message(
    "setup-window.set-up-button",
    "Set Up…")

  package static let heading: Message = Message(
    "setup-window.heading",
    "Set Up Fingerprint Sign-In")

  package static let waitingForPermission: Message = Message(
    "setup-window.waiting-for-permission",
    "Waiting for the password of an administrator. Nothing changes until you have seen the changes.")

  package static let previewText: Message = Message(
    "setup-window.preview-text",
    "The system’s sign-in rules (PAM) will change as shown here. Passwords work as before.")

  package static let previewName: Message = Message(
    "setup-window.preview-name",
    "Changes to PAM")

  package static let applyButton: Message = Message(
    "setup-window.apply-button",
    "Make Changes")

  package static let applying: Message = Message(
    "setup-window.applying",
    "Making the changes…")

  package static let failedHeading: Message = Message(
    "setup-window.failed-heading",
    "Setup Is Not Complete")

  package static let askAdministrator: Message = Message(
    "setup-window.ask-administrator",
    """
    Ask an administrator to run “sudo fingerkey setup”. Until then sudo, the login and the lock screen do not ask \
    for a finger.
    """)

  package static let canGoOn: Message = Message(
    "setup-window.can-go-on",
    "You can already enroll a finger and turn sign-in on.")

  package static let testHeading: Message = Message(
    "setup-window.test-heading",
    "Test Your Finger")

  package static let testText: Message = Message(
    "setup-window.test-text",
    "The system will ask who you are. Touch the reader, and do not type your password.")

  package static let testButton: Message = Message(
    "setup-window.test-button",
    "Test")

  package static let testFailed: Message = Message(
    "setup-window.test-failed",
    "The test did not pass by a touch. Run “fingerkey doctor” in a terminal to find out why.")

  package static let pamNeedsAttention: Message = Message(
    "setup-window.pam-needs-attention",
    "Some of the sign-in rules (PAM) need attention. Run “fingerkey doctor” in a terminal to see which.")

  package static let doneHeading: Message = Message(
    "setup-window.done-heading",
    "Setup Is Complete")

  package static let passed: Message = Message(
    "setup-window.passed",
    "The test has passed. Your finger now signs you in.")

  package static let tryLockScreen: Message = Message(
    "setup-window.try-lock-screen",
    "To try your finger, lock the screen and touch the reader.")
}
