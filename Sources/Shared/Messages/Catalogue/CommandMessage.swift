/// What all commands of `fingerkey` share, and what the commands for sign-in say.
package enum CommandMessage {
  // MARK: Under sudo

  package static func actingForUser(user: String) -> Message {
    Message(
      "command.acting-for-user",
      "Acting for {user}, who ran this as root. For root's own account, add --user root.",
      ["user": user])
  }

  package static func userMustBeNamed(user: String, command: String) -> Message {
    Message(
      "command.user-must-be-named",
      """
      As root, this would act on root's account and not on {user}'s; run `fingerkey {command}` without sudo, or say \
      whose with --user NAME.
      """,
      ["user": user, "command": command])
  }

  // MARK: Input and output

  package static func inputUnreadable(error: String) -> Message {
    Message(
      "command.input-unreadable",
      "The input could not be read ({error}); check its source.",
      ["error": error])
  }

  package static func resultNotWritten(error: String) -> Message {
    Message(
      "command.result-not-written",
      "The result could not be written ({error}); check where standard output goes.",
      ["error": error])
  }

  // MARK: Questions

  package static let choicesWithYesAsDefault: Message = Message(
    "command.choices-with-yes-as-default",
    "[Y/n]")

  package static let choicesWithNoAsDefault: Message = Message(
    "command.choices-with-no-as-default",
    "[y/N]")

  /// The words that are taken for yes, with spaces between them.
  package static let answersForYes: Message = Message(
    "command.answers-for-yes",
    "y yes")

  /// The words that are taken for no, with spaces between them.
  package static let answersForNo: Message = Message(
    "command.answers-for-no",
    "n no")

  package static func noTerminalToConfirm(flag: String) -> Message {
    Message(
      "command.no-terminal-to-confirm",
      "This needs a yes, and there is no terminal to ask on; run it again with {flag}.",
      ["flag": flag])
  }

  package static let cannotHideInput: Message = Message(
    "command.cannot-hide-input",
    "The terminal cannot hide what is typed; pipe it in instead.")

  package static func passwordPrompt(user: String) -> Message {
    Message(
      "command.password-prompt",
      "Password for {user}:",
      ["user": user])
  }

  package static func passwordTooLong(limit: Int) -> Message {
    Message(
      "command.password-too-long",
      "The password is longer than {limit} bytes; give the account password.",
      ["limit": limit])
  }

  package static let passwordMissing: Message = Message(
    "command.password-missing",
    "No password was given; type it at the prompt, or pipe it to standard input.")

  // MARK: Enabling

  package static let offerToEnroll: Message = Message(
    "command.offer-to-enroll",
    "No finger is enrolled yet. Enroll one now?")

  package static func fingersToTrust(user: String) -> Message {
    Message(
      "command.fingers-to-trust",
      "These fingers will sign in as {user}:",
      ["user": user])
  }

  package static func enrolledOn(date: String) -> Message {
    Message(
      "command.enrolled-on",
      "enrolled {date}",
      ["date": date])
  }

  package static let newFingerMark: Message = Message(
    "command.new-finger-mark",
    "<- NEW")

  package static let replacedFingerMark: Message = Message(
    "command.replaced-finger-mark",
    "<- REPLACED")

  package static func removedFingers(fingers: String) -> Message {
    Message(
      "command.removed-fingers",
      "Removed since last time: {fingers}.",
      ["fingers": fingers])
  }

  package static let checkMarkedFingers: Message = Message(
    "command.check-marked-fingers",
    "If you did not enroll a marked finger, press Ctrl-C and run `fingerkey delete` on it.")

  package static let signInIsOn: Message = Message(
    "command.sign-in-is-on",
    "Fingerprint sign-in is on.")

  // MARK: Disabling, locking and revoking

  package static let signInIsOff: Message = Message(
    "command.sign-in-is-off",
    "Fingerprint sign-in is off. Fingers and tokens are kept.")

  package static let signInWasAlreadyOff: Message = Message(
    "command.sign-in-was-already-off",
    "Fingerprint sign-in is already off.")

  package static let locked: Message = Message(
    "command.locked",
    "The finger is locked until you sign in with the password, or run `fingerkey unlock`.")

  package static let unlocked: Message = Message(
    "command.unlocked",
    "The finger is unlocked.")

  package static let signInStaysRevoked: Message = Message(
    "command.sign-in-stays-revoked",
    "Sign-in stays revoked until you run `fingerkey enable`.")

  package static func revoked(count: Int, user: String) -> Message {
    Message(
      "command.revoked",
      one: "Revoked {count} credential of {user}.",
      other: "Revoked {count} credentials of {user}.",
      count: count,
      ["user": user])
  }
}
