/// The service's own refusals and notices. The policy's are in `RefusalMessage`.
package enum ServiceMessage {
  // MARK: The caller and the account

  package static let tooManyRequests: Message = Message(
    "service.too-many-requests",
    "Too many requests are under way; use your password, or try again in a moment.")

  package static let unidentifiedCaller: Message = Message(
    "service.unidentified-caller",
    "The calling program cannot be identified; start it again.")

  package static let notForSandboxedApps: Message = Message(
    "service.not-for-sandboxed-apps",
    "A sandboxed app cannot do that; use the `fingerkey` command.")

  package static func outsideSandbox(app: String) -> Message {
    Message(
      "service.outside-sandbox",
      "A sandboxed app can use only its own credentials; use the app id {app}.",
      ["app": app])
  }

  package static let noSuchUser: Message = Message(
    "service.no-such-user",
    "There is no such user; check the name.")

  package static func callerHasNoAccount(uid: UInt32) -> Message {
    Message(
      "service.caller-has-no-account",
      "No account has this program's uid, {uid}; if yours was changed, log in again.",
      ["uid": uid])
  }

  package static let accountIsGone: Message = Message(
    "service.account-is-gone",
    "The account was removed or given another uid just now; log in again.")

  package static let onlyRootCanRevoke: Message = Message(
    "service.only-root-can-revoke",
    "Only root can revoke; run it with sudo.")

  // MARK: System sign-in

  package static let notOfferedToService: Message = Message(
    "service.not-offered-to-service",
    "The finger is not offered to this PAM service; use your password.")

  package static let fingersChangedSinceShown: Message = Message(
    "service.fingers-changed-since-shown",
    "The fingers changed after they were shown; run the command again.")

  package static let signInOffer: Message = Message(
    "service.sign-in-offer",
    "You can use your finger here instead; turn that on with `fingerkey enable`.")

  // MARK: The account password

  package static let passwordNotLocal: Message = Message(
    "service.password-not-local",
    "The password is checked only in an active session at this machine; do this there.")

  package static let passwordCheckUnderWay: Message = Message(
    "service.password-check-under-way",
    "A password is already being checked for this account; try again in a moment.")

  package static let lockedByWrongPasswords: Message = Message(
    "service.locked-by-wrong-passwords",
    "Too many wrong passwords have locked the account; wait, or see `faillock`.")

  package static let passwordCheckFailed: Message = Message(
    "service.password-check-failed",
    "The password could not be checked; run `fingerkey doctor`.")

  // MARK: The reader

  package static let readerUsedByAnotherUser: Message = Message(
    "service.reader-used-by-another-user",
    "Another user's prompt is using the reader; use your password, or finish there first.")

  package static func readerUsedByProgram(program: String) -> Message {
    Message(
      "service.reader-used-by-program",
      "{program} is using the reader; use your password, or finish there first.",
      ["program": program])
  }

  package static func readerUsedForApp(program: String, app: String) -> Message {
    Message(
      "service.reader-used-for-app",
      "{program} (for {app}) is using the reader; use your password, or finish there first.",
      ["program": program, "app": app])
  }

  package static let readerStillFinishing: Message = Message(
    "service.reader-still-finishing",
    "The reader is still finishing its last scan; use your password, or lift your finger and try again.")

  package static let readerTakenByLockScreen: Message = Message(
    "service.reader-taken-by-lock-screen",
    "The lock screen took the reader; use your password, or try again after unlocking.")

  package static let readerIsSlow: Message = Message(
    "service.reader-is-slow",
    "The reader is slow to get ready; use your password, and run `fingerkey doctor` if it goes on.")

  package static let readerIsCooling: Message = Message(
    "service.reader-is-cooling",
    "The reader is cooling down; use your password.")

  package static func noReaderWithName(name: String) -> Message {
    Message(
      "service.no-reader-with-name",
      "No reader is called {name}; see `fingerkey readers`.",
      ["name": name])
  }

  package static let fprintdUnavailable: Message = Message(
    "service.fprintd-unavailable",
    "fprintd is not installed or cannot start; use your password, and run `fingerkey doctor`.")

  package static let fprintdStopped: Message = Message(
    "service.fprintd-stopped",
    "fprintd stopped; use your password, or try again.")

  package static let readerDisconnected: Message = Message(
    "service.reader-disconnected",
    "The reader was disconnected or is too hot; use your password.")

  package static let machineSlept: Message = Message(
    "service.machine-slept",
    "The machine went to sleep; use your password, or try again.")

  // MARK: Tokens and keys

  package static let credentialWasReplaced: Message = Message(
    "service.credential-was-replaced",
    "The credential was replaced just now; try again.")

  package static let noRefreshPermit: Message = Message(
    "service.no-refresh-permit",
    "A token can be replaced only once, just after its own touch; refresh it again.")

  package static let tooManyRefreshes: Message = Message(
    "service.too-many-refreshes",
    "Too many refreshes are under way; finish one, then try again.")

  package static func tooManyAppRecords(limit: Int) -> Message {
    Message(
      "service.too-many-app-records",
      "{limit} apps have a record, which is the limit; clear one.",
      ["limit": limit])
  }

  // MARK: The TPM

  package static let tpmIsRequired: Message = Message(
    "service.tpm-is-required",
    "A TPM is required for this, and none is in use; use your password.")

  package static let tpmHasOwnerPassword: Message = Message(
    "service.tpm-has-owner-password",
    """
    The TPM has an owner password, which keeps fingerkey from making its storage key; use your password, and see “A \
    TPM with an owner password” in the troubleshooting guide.
    """)

  package static let tpmStorageKeyIsGone: Message = Message(
    "service.tpm-storage-key-is-gone",
    """
    The TPM's storage key was removed or replaced; use your password, and put the key back or remove the app's \
    entry with `fingerkey token delete` or `fingerkey key delete`.
    """)

  // MARK: The audit trail

  package static let journalUnreadable: Message = Message(
    "service.journal-unreadable",
    "The journal cannot be read; see `systemctl status systemd-journald`.")
}
