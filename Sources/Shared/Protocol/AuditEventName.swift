/// The events of the audit trail. The raw value is the name in the journal and in `GetLog`.
package enum AuditEventName: String, CaseIterable, Sendable {
  case enabled = "biometric_enabled"
  case disabled = "biometric_disabled"
  case match = "biometric_login_success"
  case miss = "biometric_login_failed"
  case fallback = "fallback_to_password"
  case invalidated = "biometric_invalidated"
  case suspended = "biometric_suspended"
  case resumed = "biometric_resumed"
  /// An earlier touch or password has covered this use.
  case approvedUse = "job_approval_used"
  case locked = "biometric_locked"
  case unlocked = "biometric_unlocked"
  case refreshed = "token_refreshed"
  case passwordSignIn = "password_login"
  case wrongPassword = "password_rejected"
  case flood = "events_dropped"

  /// The reason that a `miss` event gives. The reasons of all other events are the names of `Reason`s.
  package static let noMatchReason: String = "no-match"
}
