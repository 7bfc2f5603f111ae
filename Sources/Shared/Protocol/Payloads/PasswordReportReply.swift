import FingerKeyDBus

/// The result of `NoteSignIn`.
package struct PasswordReportReply: Equatable, Sendable {
  /// Whether `Unlock` would change anything.
  package var passwordWouldUnlock: Bool = false
  /// Whether the user has valid sign-in. Only the answer to a call before the password says so.
  package var isEnabled: Bool?
  /// The one-time offer, or the reminder after a revocation.
  package var notice: WireText?

  package init() {}

  package init(_ fields: BusDictionary) {
    passwordWouldUnlock = fields[.passwordWouldUnlock]?.bool ?? false
    isEnabled = fields[.enabled]?.bool
    notice = fields.text(.notice)
  }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.passwordWouldUnlock] = .bool(passwordWouldUnlock)
    fields[.enabled] = isEnabled.map(BusValue.bool)
    fields.setText(notice, .notice)
    return fields
  }
}
