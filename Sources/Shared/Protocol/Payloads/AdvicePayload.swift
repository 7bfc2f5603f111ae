import FingerKeyDBus

/// The result of `NoteSignIn`.
package struct AdvicePayload: Equatable, Sendable {
  /// Whether `Unlock` would change anything.
  package var wantsPassword: Bool = false
  /// The one-time offer, or the reminder after a revocation.
  package var notice: WireText?

  package init() {}

  package init(_ fields: BusDictionary) {
    wantsPassword = fields[.wantsPassword]?.bool ?? false
    notice = fields.text(.notice)
  }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.wantsPassword] = .bool(wantsPassword)
    fields.setText(notice, .notice)
    return fields
  }
}
