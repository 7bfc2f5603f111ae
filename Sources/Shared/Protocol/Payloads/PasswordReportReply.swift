import FingerKeyDBus

/// The result of `NoteSignIn`.
package struct PasswordReportReply: Equatable, Sendable {
  /// Whether `Unlock` would change anything.
  package var passwordWouldUnlock: Bool = false
  /// The one-time offer, or the reminder after a revocation.
  package var notice: WireText?

  package init() {}

  package init(_ fields: BusDictionary) {
    passwordWouldUnlock = fields[.passwordWouldUnlock]?.bool ?? false
    notice = fields.text(.notice)
  }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.passwordWouldUnlock] = .bool(passwordWouldUnlock)
    fields.setText(notice, .notice)
    return fields
  }
}
