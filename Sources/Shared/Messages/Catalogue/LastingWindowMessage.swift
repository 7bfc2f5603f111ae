/// What the desktop programs say about lasting credentials, and about resuming the finger for them.
package enum LastingWindowMessage {
  // MARK: A lasting token

  package static let isLasting: Message = Message(
    "lasting-window.is-lasting",
    "Lasting: it stays until you remove it")

  package static func listItem(app: String) -> Message {
    Message(
      "lasting-window.list-item",
      "The lasting token of {app}",
      ["app": app])
  }

  package static let removeHeading: Message = Message(
    "lasting-window.remove-heading",
    "Erase This Lasting Token?")

  package static func mayBeOnlyCopy(app: String) -> Message {
    Message(
      "lasting-window.may-be-only-copy",
      "The lasting token of {app} may be your only copy. Removing it erases it for good.",
      ["app": app])
  }

  package static let tokenIsIdle: Message = Message(
    "lasting-window.token-is-idle",
    "A lasting token was unused for long, or the date has jumped; nothing is lost.")

  // MARK: Why one is suspended

  package static let suspended: Message = Message(
    "lasting-window.suspended",
    "Suspended.")

  package static let fingersChanged: Message = Message(
    "lasting-window.fingers-changed",
    "The enrolled fingers changed, so only your account password opens it for now.")

  package static let resetWasForced: Message = Message(
    "lasting-window.reset-was-forced",
    "A new account password was required, so only the password opens it for now.")

  package static let idle: Message = Message(
    "lasting-window.idle",
    "It was unused for long, or the date has jumped, so it needs your account password once.")

  // MARK: A change to the fingers

  package static let changeSuspends: Message = Message(
    "lasting-window.change-suspends",
    "A change only suspends the finger for")

  package static let keptMeanwhile: Message = Message(
    "lasting-window.kept-meanwhile",
    "These are kept. Your account password opens them until you resume the finger.")

  // MARK: Resuming

  package static let suspendedTitle: Message = Message(
    "lasting-window.suspended-title",
    "Fingerprint Is Suspended")

  package static func suspendedDetail(count: Int) -> Message {
    Message(
      "lasting-window.suspended-detail",
      one: "Only your account password opens {count} lasting token or SSH key for now.",
      other: "Only your account password opens {count} lasting tokens or SSH keys for now.",
      count: count)
  }

  package static let resumeButton: Message = Message(
    "lasting-window.resume-button",
    "_Resume…")

  package static let resumeHeading: Message = Message(
    "lasting-window.resume-heading",
    "Resume Fingerprint")

  package static let stillSuspendedHeading: Message = Message(
    "lasting-window.still-suspended-heading",
    "Fingerprint Is Still Suspended")

  package static let fingersToTrust: Message = Message(
    "lasting-window.fingers-to-trust",
    "These fingers will be trusted")

  package static let fingersWillOpen: Message = Message(
    "lasting-window.fingers-will-open",
    "Each of them will open")

  package static let fingersWillAlsoOpen: Message = Message(
    "lasting-window.fingers-will-also-open",
    "Each of them will also open")

  package static let unknownFingerAdvice: Message = Message(
    "lasting-window.unknown-finger-advice",
    "If you did not add one of these fingers, remove it first.")

  package static let touchResumes: Message = Message(
    "lasting-window.touch-resumes",
    "After this touch, each enrolled finger opens your suspended lasting tokens, SSH keys and passkeys.")
}
