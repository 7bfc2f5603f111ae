import FingerKey

extension Reason {
  /// A heading for a refusal that the account password lifts.
  package var blockHeading: String { self == .tooManyAttempts ? "Fingerprint Is Paused" : "Fingerprint Is Locked" }

  /// Why, for the reasons whose next step is a button here and a command in the service's own sentence.
  package var cause: String? {
    switch self {
    case .enrollmentChanged: "The enrolled fingers changed."
    case .passwordChanged: "The account password was changed or must be reset."
    case .expired: "It was too old, or unused for too long."
    case .revoked: "An administrator revoked it."
    case .keyLost: "This machine's key is gone or has changed."
    case .lockedOut: "It was locked on request, or after too many misses."
    case .tooManyAttempts: "There were too many misses in a row."
    case .idle: "It was unused for too long, or the date has jumped."
    case .notEnrolled: "No finger is enrolled on this reader."
    default: nil
    }
  }
}

extension Refusal {
  package var desktopMessage: String { reason.cause ?? message }
}
