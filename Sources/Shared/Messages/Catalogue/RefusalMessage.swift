/// Why the service refused a request, whatever the kind of credential.
package enum RefusalMessage {
  // MARK: The standard message of a reason

  package static let tooLarge: Message = Message(
    "refusal.too-large",
    "The input is too large; send less.")

  package static let invalid: Message = Message(
    "refusal.invalid",
    "The request is malformed; check its arguments.")

  package static let notAllowed: Message = Message(
    "refusal.not-allowed",
    "That belongs to another user; ask as that user, or as root.")

  package static let disabledByAdmin: Message = Message(
    "refusal.disabled-by-admin",
    "An administrator has turned fingerprint sign-in off; use your password.")

  package static let accountLocked: Message = Message(
    "refusal.account-locked",
    "The account is locked or has expired; ask an administrator to open it.")

  package static let notLocal: Message = Message(
    "refusal.not-local",
    "The finger works only in your own active session at this machine; use your password.")

  package static let lockedOut: Message = Message(
    "refusal.locked-out",
    "The finger is locked; sign in with your account password, or run `fingerkey unlock`.")

  package static let tooManyAttempts: Message = Message(
    "refusal.too-many-attempts",
    "Too many misses; use your password.")

  package static let idle: Message = Message(
    "refusal.idle",
    "The finger was unused for too long or the date has jumped; sign in once with your account password.")

  package static let firstLogin: Message = Message(
    "refusal.first-login",
    "This login must unlock your keyring or encrypted home; use your password this time.")

  package static let noReader: Message = Message(
    "refusal.no-reader",
    "No fingerprint reader was found; use your password, or run `fingerkey doctor`.")

  package static let notEnrolled: Message = Message(
    "refusal.not-enrolled",
    "No finger is enrolled on this reader; add one with `fingerkey enroll`.")

  package static let lidClosed: Message = Message(
    "refusal.lid-closed",
    "The lid is closed over the reader; use your password.")

  package static let busy: Message = Message(
    "refusal.busy",
    "The reader is busy with another prompt or an enrollment; use your password this time.")

  package static let enrollmentUnknown: Message = Message(
    "refusal.enrollment-unknown",
    "The enrolled fingers cannot be checked; use your password, and run `fingerkey doctor`.")

  package static let keyUnavailable: Message = Message(
    "refusal.key-unavailable",
    "The TPM cannot be reached; use your password, and try again later.")

  package static let readerError: Message = Message(
    "refusal.reader-error",
    "The fingerprint reader failed; use your password, and run `fingerkey doctor` if it goes on.")

  package static let timedOut: Message = Message(
    "refusal.timed-out",
    "No finger came in time; use your password, or try again.")

  package static let passwordChosen: Message = Message(
    "refusal.password-chosen",
    "You chose the password; enter it to go on.")

  package static let serviceUnavailable: Message = Message(
    "refusal.service-unavailable",
    "The fingerkey service does not answer; use your password, and run `fingerkey doctor`.")

  package static let wrongPassword: Message = Message(
    "refusal.wrong-password",
    "That is not the account password; try again.")

  package static let cancelled: Message = Message(
    "refusal.cancelled",
    "Cancelled; use your password, or try again.")

  // MARK: The caller and the account

  package static let screenIsLocked: Message = Message(
    "refusal.screen-is-locked",
    "The screen is locked, so the finger is kept for the lock screen; use your password, or unlock first.")

  package static let screenLockUnknown: Message = Message(
    "refusal.screen-lock-unknown",
    "logind does not say whether the screen is locked; use your password, and see `systemctl status systemd-logind`.")

  package static let accountHasNoPassword: Message = Message(
    "refusal.account-has-no-password",
    "This account has no password, and the finger needs one to fall back on; set one with `passwd`.")

  package static let slowAccountLookup: Message = Message(
    "refusal.slow-account-lookup",
    "Looking up the account takes too long, as when a directory server is down; check the network, then try again.")

  package static let rootCannotSignIn: Message = Message(
    "refusal.root-cannot-sign-in",
    "root cannot sign in with a finger; use the password, or your own account.")

  package static let resetRequired: Message = Message(
    "refusal.reset-required",
    "The account password must be reset first; run `passwd`, then try again.")

  package static let passwordEntryUnreadable: Message = Message(
    "refusal.password-entry-unreadable",
    "The account's password entry cannot be read; use your password.")

  package static let noLocalPassword: Message = Message(
    "refusal.no-local-password",
    "This account has no local password; ask an administrator about `network-accounts`.")

  package static func accountDatabaseUnreadable(error: String) -> Message {
    Message(
      "refusal.account-database-unreadable",
      "The account database cannot be read ({error}); use your password, and have root run `pwck`.",
      ["error": error])
  }

  package static func accountFileUnreadable(path: String, error: String) -> Message {
    Message(
      "refusal.account-file-unreadable",
      "{path} cannot be read ({error}); use your password, and have root run `pwck`.",
      ["path": path, "error": error])
  }

  // MARK: Limits and pauses

  package static func tooManyCredentials(limit: Int) -> Message {
    Message(
      "refusal.too-many-credentials",
      "You have {limit} credentials, which is the limit; delete one.",
      ["limit": limit])
  }

  package static func pausedAfterMisses(seconds: Int) -> Message {
    Message(
      "refusal.paused-after-misses",
      "Too many misses; use your password, or try the finger again in {seconds} s.",
      ["seconds": seconds])
  }

  package static func pausedAfterWrongPasswords(seconds: Int) -> Message {
    Message(
      "refusal.paused-after-wrong-passwords",
      "Too many wrong passwords; try again in {seconds} s.",
      ["seconds": seconds])
  }
}
