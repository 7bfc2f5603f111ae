/// Why a request was refused. The raw value is the name used in JSON, the audit trail and the manual.
///
/// The cases stand in order of precedence: when several apply, the first is given.
public enum Reason: String, CaseIterable, Sendable {
  case tooLarge = "too-large"
  case invalid
  case notAllowed = "not-allowed"
  case disabledByAdmin = "disabled-by-admin"
  case accountLocked = "account-locked"
  case notLocal = "not-local"
  case enrollmentChanged = "enrollment-changed"
  case passwordChanged = "password-changed"
  case expired
  case revoked
  case keyLost = "key-lost"
  case notEnabled = "not-enabled"
  case lockedOut = "locked-out"
  case tooManyAttempts = "too-many-attempts"
  case idle
  case firstLogin = "first-login"
  case noReader = "no-reader"
  case notEnrolled = "not-enrolled"
  case lidClosed = "lid-closed"
  case busy
  case enrollmentUnknown = "enrollment-unknown"
  case keyUnavailable = "key-unavailable"
  case readerError = "reader-error"
  case timedOut = "timed-out"
  case passwordChosen = "password-chosen"
  case serviceUnavailable = "service-unavailable"
  case wrongPassword = "wrong-password"
  case accountMismatch = "account-mismatch"
  case cancelled

  /// Whether the credential's secret has been erased. A password does not undo that; only enabling again does.
  ///
  /// An expired one is erased an hour later, so that it comes back if a wrong date is corrected before then.
  public var isRevocation: Bool {
    [.enrollmentChanged, .passwordChanged, .expired, .revoked, .keyLost].contains(self)
  }

  /// Whether the account password lifts the refusal.
  public var isLiftedByPassword: Bool { [.lockedOut, .tooManyAttempts, .idle].contains(self) }

  /// What the `fingerkey` command exits with.
  public var exitCode: Int32 {
    switch self {
    case .tooLarge, .invalid: 2
    case .notAllowed, .wrongPassword, .accountMismatch: 5
    case .cancelled: 130
    default: isRevocation || isLiftedByPassword || self == .firstLogin ? 3 : 4
    }
  }
}
