// The PAM module compiles this file too, so it must be valid Embedded Swift.

/// Why a request was refused. The raw value is the name used in JSON, the audit trail and the manual.
///
/// A refusal has one reason, even if several apply. The order of the cases does not say which one that is: the
/// service's policy decides it.
public enum Reason: String, CaseIterable, Sendable {
  /// An input exceeds one of the `Limits`, or the user has the largest allowed number of credentials.
  case tooLarge = "too-large"
  /// The request is malformed.
  case invalid
  /// The caller may not do this. For example, the data is another user's, or the account cannot use sign-in.
  case notAllowed = "not-allowed"
  /// An administrator has turned fingerkey off, or its settings cannot be read.
  case disabledByAdmin = "disabled-by-admin"
  /// The account is locked or has expired.
  case accountLocked = "account-locked"
  /// The caller is not in the user's active session at this machine, or the screen is locked.
  case notLocal = "not-local"
  /// The credential was revoked because a finger was added, removed or replaced.
  case enrollmentChanged = "enrollment-changed"
  /// The credential was revoked because the account password changed or must be reset.
  case passwordChanged = "password-changed"
  /// The credential was unused for too long, or has reached its maximum age.
  case expired
  /// The credential was revoked with `fingerkey revoke`.
  case revoked
  /// The secret can no longer be unsealed: the state is another machine's, or the TPM refuses it.
  case keyLost = "key-lost"
  /// There is no such credential, or it was made when the account had another uid.
  case notEnabled = "not-enabled"
  /// The finger is locked until the account password is given, after many failed scans or `fingerkey lock`.
  case lockedOut = "locked-out"
  /// There were too many failed scans or wrong passwords in a row. This ends after a pause.
  case tooManyAttempts = "too-many-attempts"
  /// Sign-in was unused for too long, or the date has jumped. The account password is needed once.
  case idle
  /// This login needs the password, because it must unlock a keyring or an encrypted home folder.
  case firstLogin = "first-login"
  /// No fingerprint reader was found.
  case noReader = "no-reader"
  /// The user has no enrolled finger on the reader.
  case notEnrolled = "not-enrolled"
  /// The laptop's lid is closed over the reader.
  case lidClosed = "lid-closed"
  /// Another prompt or an enrollment is using the reader, or the caller has too many requests in progress.
  case busy
  /// The enrolled fingers cannot be checked, so a change could go unnoticed. Nothing is erased.
  case enrollmentUnknown = "enrollment-unknown"
  /// The TPM cannot be used now, or one is required and there is none. Nothing is erased.
  case keyUnavailable = "key-unavailable"
  /// The reader or fprintd failed. This does not count as a failed scan.
  case readerError = "reader-error"
  /// No finger touched the reader in time. This does not count as a failed scan.
  case timedOut = "timed-out"
  /// The user chose to type the password instead. This does not count as a failed scan.
  case passwordChosen = "password-chosen"
  /// The service does not answer, or cannot read or write its state.
  case serviceUnavailable = "service-unavailable"
  /// The password in the request is not the account password.
  case wrongPassword = "wrong-password"
  /// The credential belongs to another account of the app.
  case accountMismatch = "account-mismatch"
  /// The caller or the user cancelled the request. This does not count as a failed scan.
  case cancelled

  /// Whether the credential's secret has been erased. A password does not undo that; only enabling again does.
  ///
  /// An expired credential is erased an hour later, so that it works again if a wrong date is corrected before then.
  /// A lasting credential is refused with these reasons too, but only `revoked` has erased it.
  public var isRevocation: Bool {
    switch self {
    case .enrollmentChanged, .passwordChanged, .expired, .revoked, .keyLost: true
    default: false
    }
  }

  /// Whether the refusal ends once the user gives the account password.
  ///
  /// `tooManyAttempts` is also the reason for the short pause after wrong passwords, which only
  /// waiting ends.
  public var isLiftedByPassword: Bool {
    switch self {
    case .lockedOut, .tooManyAttempts, .idle: true
    default: false
    }
  }

  /// The exit code of the `fingerkey` command for this reason.
  public var exitCode: Int32 {
    switch self {
    case .tooLarge, .invalid:
      RefusalExitCode.invalidInput
    case .enrollmentChanged, .passwordChanged, .expired, .revoked, .keyLost:
      RefusalExitCode.passwordRequired
    case .lockedOut, .tooManyAttempts, .idle, .firstLogin:
      RefusalExitCode.passwordRequired
    case .disabledByAdmin, .accountLocked, .notLocal, .notEnabled:
      RefusalExitCode.unavailable
    case .noReader, .notEnrolled, .lidClosed, .busy, .enrollmentUnknown, .keyUnavailable:
      RefusalExitCode.unavailable
    case .readerError, .timedOut, .passwordChosen, .serviceUnavailable:
      RefusalExitCode.unavailable
    case .notAllowed, .wrongPassword, .accountMismatch:
      RefusalExitCode.denied
    case .cancelled:
      RefusalExitCode.interrupted
    }
  }
}

private enum RefusalExitCode {
  static let invalidInput: Int32 = 2
  static let passwordRequired: Int32 = 3
  static let unavailable: Int32 = 4
  static let denied: Int32 = 5
  /// A shell reports the same code for a program that Ctrl-C has ended.
  static let interrupted: Int32 = 130
}
