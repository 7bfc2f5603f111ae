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
    if let passkeyTitle { return passkeyTitle.text }
    return AuditTitle(kind: kind, app: app ?? site, service: service, sshKey: sshKey).message(forEventNamed: name).text
  }

  /// It is nil where the usual title fits, with the site as its subject.
  private var passkeyTitle: Message? {
    guard isAboutPasskeys else { return nil }
    switch AuditEventName(rawValue: name) {
    case .enabled: return PasskeyWindowMessage.createdEvent(site: site ?? "")
    case .disabled: return site.map(PasskeyWindowMessage.removedEvent) ?? PasskeyWindowMessage.severalRemovedEvent
    case .invalidated: return PasskeyWindowMessage.revokedEvent
    case .suspended: return PasskeyWindowMessage.suspendedEvent
    case .resumed: return PasskeyWindowMessage.resumedEvent
    default: return nil
    }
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
