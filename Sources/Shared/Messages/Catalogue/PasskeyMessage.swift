/// Refusals about passkeys. They are lasting, so most of them are those of `LastingMessage`.
package enum PasskeyMessage: KindMessages {
  package static let notEnabled: Message = Message(
    "passkey.not-enabled",
    "There is no such passkey on this machine; see `fingerkey passkey list`.")

  package static let accountMismatch: Message = Message(
    "passkey.exists",
    "This account already has a passkey on this machine; sign in with that one.")

  package static func madeUnderFormerUID(uid: UInt32) -> Message {
    Message(
      "passkey.made-under-former-uid",
      """
      This account had uid {uid} when the passkeys were made, and they work under no other; have the uid changed \
      back.
      """,
      ["uid": uid])
  }

  package static let revoked: Message = Message(
    "passkey.revoked",
    "An administrator revoked the passkeys, so they were erased; sign in another way, and make new ones.")

  package static var needsTouch: Message { RefusalMessage.notAllowed }
  package static var expiredButNotErased: Message { LastingMessage.idle }
  package static var expired: Message { LastingMessage.idle }
  package static var enrollmentChanged: Message { LastingMessage.fingersChanged }
  package static var printsRestored: Message { LastingMessage.fingersChanged }
  package static var passwordChanged: Message { LastingMessage.resetWasForced }
  package static var keyLost: Message { LastingMessage.isDamaged }

  package static let areOff: Message = Message(
    "passkey.are-off",
    "Passkeys are off for this account; turn them on with `fingerkey passkey enable`.")

  package static let notInstalled: Message = Message(
    "passkey.not-installed",
    "Passkeys need the package fingerkey-passkeys; install it, and try again.")

  package static let deviceFailed: Message = Message(
    "passkey.device-failed",
    """
    The passkey device could not be made; see `systemctl status fingerkey-passkeys`, and check that the kernel has \
    the module uhid.
    """)

  package static let noPrompt: Message = Message(
    "passkey.no-prompt",
    "Passkeys need fingerkey's prompt on the screen; log in to a desktop, or start `fingerkey-prompt` there.")

  package static let noHolder: Message = Message(
    "passkey.no-holder",
    "No program at this machine has the passkey device open; try again from a browser on the desktop.")

  package static func remoteHolder(program: String, pid: Int32) -> Message {
    Message(
      "passkey.remote-holder",
      """
      The passkey device is open in {program} (process {pid}), which does not run at this machine; end that program, \
      and try again.
      """,
      ["program": program, "pid": pid])
  }

  package static let notGranted: Message = Message(
    "passkey.not-granted",
    "No touch or password has allowed this operation for this site, or that was too long ago; try again.")

  package static let questionIsOpen: Message = Message(
    "passkey.question-is-open",
    "Another request is waiting for the account password; answer or cancel that one first.")

  package static let questionHasEnded: Message = Message(
    "passkey.question-has-ended",
    "The request has ended; start it again.")

  package static let onlyForDevice: Message = Message(
    "passkey.only-for-device",
    "Only the passkey device names a user by uid; use the option \"user\".")

  package static let notForDevice: Message = Message(
    "passkey.not-for-device",
    "The passkey device may only ask about passkeys.")

  package static func invalidSite(limit: Int) -> Message {
    Message(
      "passkey.invalid-site",
      "The name of a site has 1 to {limit} ASCII letters, digits and signs, and no space.",
      ["limit": limit])
  }

  package static let notAtBoot: Message = Message(
    "passkey.not-at-boot",
    """
    A passkey cannot unlock a disk, because the reader does not work that early in the boot; use a USB key or the \
    TPM.
    """)

  package static func invalidArgument(name: String) -> Message {
    Message(
      "passkey.invalid-argument",
      "The value of \"{name}\" is missing, or is not one that this passkey operation takes.",
      ["name": name])
  }

  package static func tooMany(limit: Int) -> Message {
    Message(
      "passkey.too-many",
      "There are already {limit} passkeys; delete some with `fingerkey passkey delete`.",
      ["limit": limit])
  }

  package static func tooManyForSite(limit: Int) -> Message {
    Message(
      "passkey.too-many-for-site",
      "There are already {limit} passkeys for this site; delete some with `fingerkey passkey delete`.",
      ["limit": limit])
  }

  package static let unitTakesNoArguments: Message = Message(
    "passkey.unit-takes-no-arguments",
    "fingerkey-passkeys takes no arguments, and only its systemd unit starts it; see `fingerkey passkey --help`.")

  package static func unitFailed(error: String) -> Message {
    Message(
      "passkey.unit-failed",
      "The passkey device cannot go on: {error}.",
      ["error": error])
  }

  package static func wasRefused(uid: UInt32, message: String) -> Message {
    Message(
      "passkey.was-refused",
      "A request for uid {uid} was refused: {message}",
      ["uid": uid, "message": message])
  }
}
