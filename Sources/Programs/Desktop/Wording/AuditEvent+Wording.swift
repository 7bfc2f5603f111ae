import FingerKey
import FingerKeyMessages
import FingerKeyProtocol

extension AuditEvent {
  /// The title already gives these reasons, so the subtitle leaves them out.
  private static let obviousReasons: [String] = [
    AuditEventName.noMatchReason,
    Reason.wrongPassword.rawValue,
  ]

  package var title: String {
    AuditTitle(kind: kind, app: app, service: service, sshKey: sshKey).message(forEventNamed: name).text
  }

  /// The time, the program, what has run it, and the reason.
  package var subtitle: String {
    var parts = [dateAndTimeText(time), programText(program, startedBy: startedBy)]
    if let reason, !Self.obviousReasons.contains(reason) {
      let words = reason.split(separator: "-", omittingEmptySubsequences: false)
      parts.append(words.joined(separator: " "))
    }
    return parts.joined(separator: " · ")
  }
}
