/// What `fingerkey-prompt` says in its window and in its notification.
package enum PromptWindowMessage {
  // MARK: Headings

  package static let setUpAppHeading: Message = Message(
    "prompt-window.set-up-app-heading",
    "Set Up Fingerprint for an App")

  package static let authenticationHeading: Message = Message(
    "prompt-window.authentication-heading",
    "Authentication Required")

  package static let fingerprintHeading: Message = Message(
    "prompt-window.fingerprint-heading",
    "Fingerprint Required")

  // MARK: Who asks, and what for

  package static let effect: Message = Message(
    "prompt-window.effect",
    "What your touch approves")

  package static let askedBy: Message = Message(
    "prompt-window.asked-by",
    "Asked by")

  package static let flatpakApp: Message = Message(
    "prompt-window.flatpak-app",
    "A Flatpak app")

  package static let callerClaims: Message = Message(
    "prompt-window.caller-claims",
    "In its own words")

  package static func quotedReason(reason: String) -> Message {
    Message(
      "prompt-window.quoted-reason",
      "“{reason}”",
      ["reason": reason])
  }

  package static func signInTo(service: String) -> Message {
    Message(
      "prompt-window.sign-in-to",
      "Sign-in to {service}",
      ["service": service])
  }

  // MARK: Buttons

  package static let usePasswordButton: Message = Message(
    "prompt-window.use-password-button",
    "Use _Password Instead")

  package static let notNowButton: Message = Message(
    "prompt-window.not-now-button",
    "_Not Now")

  // MARK: The notification for a prompt in a terminal

  package static func notificationSummary(program: String) -> Message {
    Message(
      "prompt-window.notification-summary",
      "{program} asks for your finger",
      ["program": program])
  }

  package static let notificationBody: Message = Message(
    "prompt-window.notification-body",
    "If you did not start this, do not touch the reader.")

  // MARK: Errors

  package static func touchWillNotUnlock(reason: String) -> Message {
    Message(
      "prompt-window.touch-will-not-unlock",
      "fingerkey-prompt: A touch alone will not unlock the screen. {reason}",
      ["reason": reason])
  }

  package static let noSystemBus: Message = Message(
    "prompt-window.no-system-bus",
    "fingerkey-prompt: The system bus cannot be reached; see `systemctl status dbus`.")
}
