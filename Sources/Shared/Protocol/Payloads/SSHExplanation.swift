import FingerKeyDBus

/// The result of `ExplainSSH`.
package struct SSHExplanation: Equatable, Sendable {
  /// Whether an earlier approval of the client's job covers the request, so that it needs no prompt.
  package var isApproved: Bool = false
  /// Who asks, and what would be signed.
  package var request: WireText?

  package init() {}

  package init(_ fields: BusDictionary) {
    isApproved = fields[.approved]?.bool ?? false
    request = fields.text(.request)
  }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.approved] = .bool(isApproved)
    fields.setText(request, .request)
    return fields
  }
}
