/// The report of `fingerkey status`.
package enum StatusMessage {
  // MARK: Labels

  package static let userLabel: Message = Message(
    "status.user-label",
    "User")

  package static let readerLabel: Message = Message(
    "status.reader-label",
    "Reader")

  package static let fingersLabel: Message = Message(
    "status.fingers-label",
    "Fingers")

  package static let signInLabel: Message = Message(
    "status.sign-in-label",
    "Sign-in")

  package static let missesLabel: Message = Message(
    "status.misses-label",
    "Misses")

  package static let pamLabel: Message = Message(
    "status.pam-label",
    "PAM")

  package static let tokensLabel: Message = Message(
    "status.tokens-label",
    "Tokens")

  package static let keysLabel: Message = Message(
    "status.keys-label",
    "Keys")

  package static let secretsLabel: Message = Message(
    "status.secrets-label",
    "Secrets")

  package static let settingsLabel: Message = Message(
    "status.settings-label",
    "Settings")

  package static let nextLabel: Message = Message(
    "status.next-label",
    "Next:")

  // MARK: Readers and fingers

  package static let readersUnknown: Message = Message(
    "status.readers-unknown",
    "unknown")

  package static let noReaders: Message = Message(
    "status.no-readers",
    "none found")

  package static let fingersUnknown: Message = Message(
    "status.fingers-unknown",
    "unknown")

  package static let noFingers: Message = Message(
    "status.no-fingers",
    "none")

  package static func addedFinger(finger: String) -> Message {
    Message(
      "status.added-finger",
      "{finger} (added)",
      ["finger": finger])
  }

  package static func replacedFinger(finger: String) -> Message {
    Message(
      "status.replaced-finger",
      "{finger} (replaced)",
      ["finger": finger])
  }

  package static func removedFinger(finger: String) -> Message {
    Message(
      "status.removed-finger",
      "{finger} (removed)",
      ["finger": finger])
  }

  // MARK: Sign-in

  package static let signInOn: Message = Message(
    "status.sign-in-on",
    "on")

  package static let signInBlocked: Message = Message(
    "status.sign-in-blocked",
    "on, but blocked")

  package static let signInOff: Message = Message(
    "status.sign-in-off",
    "off")

  package static let signInRevoked: Message = Message(
    "status.sign-in-revoked",
    "revoked")

  package static let signInUnavailable: Message = Message(
    "status.sign-in-unavailable",
    "unavailable: the fingerkey service does not answer")

  package static func missesInRow(number: Int) -> Message {
    Message(
      "status.misses-in-row",
      "{number} in a row",
      ["number": number])
  }

  package static let pamSetUp: Message = Message(
    "status.pam-set-up",
    "set up")

  package static let pamNotSetUp: Message = Message(
    "status.pam-not-set-up",
    "not set up, so no prompt asks for a finger")

  // MARK: Tokens and keys

  package static let noCredentials: Message = Message(
    "status.no-credentials",
    "none")

  package static func onlyErasedCredentials(erased: Int, command: String) -> Message {
    Message(
      "status.only-erased-credentials",
      "none; {erased} erased or expired, see `fingerkey {command}`",
      ["erased": erased, "command": command])
  }

  package static func someErasedCredentials(valid: Int, erased: Int, command: String) -> Message {
    Message(
      "status.some-erased-credentials",
      "{valid}; {erased} erased or expired, see `fingerkey {command}`",
      ["valid": valid, "erased": erased, "command": command])
  }

  package static let sealedWithTPM: Message = Message(
    "status.sealed-with-tpm",
    "sealed with the TPM")

  package static let sealedWithHostKey: Message = Message(
    "status.sealed-with-host-key",
    "sealed with a key that only root can read (no TPM)")

  // MARK: The next step

  package static let correctSettings: Message = Message(
    "status.correct-settings",
    "Mend that line as root. Until then, use your password.")

  package static let rootNeverSignsIn: Message = Message(
    "status.root-never-signs-in",
    "Root never signs in by finger; run this as yourself, or add --user NAME.")

  package static let plugInReader: Message = Message(
    "status.plug-in-reader",
    "Plug in a reader, or run `fingerkey doctor` if there is one.")

  package static let enroll: Message = Message(
    "status.enroll",
    "Run `fingerkey enroll` to add a finger.")

  package static let enable: Message = Message(
    "status.enable",
    "Run `fingerkey enable` to turn fingerprint sign-in on.")

  package static let enableAgain: Message = Message(
    "status.enable-again",
    "Run `fingerkey enable` to check the fingers and turn sign-in on again.")

  package static let unlock: Message = Message(
    "status.unlock",
    "Run `fingerkey unlock`, or sign in anywhere with your password.")

  package static let setUp: Message = Message(
    "status.set-up",
    "Run `fingerkey setup`, so that sudo, the login and the lock screen ask for a finger.")

  package static let nothingNeeded: Message = Message(
    "status.nothing-needed",
    "Nothing is needed. To try a touch, run `fingerkey verify`.")

  package static let checkService: Message = Message(
    "status.check-service",
    "See `systemctl status fingerkeyd`, or run `fingerkey doctor`. Your password works as usual.")
}
