import FingerKey
import FingerKeyMessages
import FingerKeyProtocol

/// Chooses the title of an audit event, from its name and from what it concerns.
package struct AuditTitle {
  private typealias Titles = SettingsActivityMessage

  private let kind: CredentialKind?
  private let app: String?
  private let sshKey: String?
  /// The app, the SSH key, or else the PAM service.
  private let subject: String?

  package init(kind: CredentialKind?, app: String?, service: String?, sshKey: String? = nil) {
    self.kind = kind
    self.app = app
    self.sshKey = sshKey
    subject = app ?? sshKey ?? service
  }

  package func message(forEventNamed name: String) -> Message {
    guard let event = AuditEventName(rawValue: name) else {
      return message(forUnknownEvent: name)
    }
    if let sshKey, let title = Self.message(for: event, ofSSHKey: sshKey) {
      return title
    }
    let labels = appMessages(for: kind)
    switch event {
    case .enabled:
      if let app { return labels.setUpEvent(app: app) }
      return choose(Titles.signInTurnedOn, or: Titles.signInTurnedOnFor)
    case .disabled:
      if let app { return labels.removedEvent(app: app) }
      return choose(Titles.signInTurnedOff, or: Titles.signInTurnedOffFor)
    case .invalidated:
      if let app { return labels.revokedEvent(app: app) }
      return choose(Titles.signInRevoked, or: Titles.signInRevokedFor)
    case .match:
      return choose(Titles.match, or: Titles.matchFor)
    case .miss:
      return choose(Titles.miss, or: Titles.missFor)
    case .fallback:
      return choose(Titles.fallback, or: Titles.fallbackFor)
    case .suspended:
      return choose(Titles.suspended, or: Titles.suspendedFor)
    case .resumed:
      return choose(Titles.resumed, or: Titles.resumedFor)
    case .approvedUse:
      return choose(Titles.approvedUse, or: Titles.approvedUseFor)
    case .locked:
      return choose(Titles.locked, or: Titles.lockedFor)
    case .unlocked:
      return choose(Titles.unlocked, or: Titles.unlockedFor)
    case .refreshed:
      return choose(Titles.refreshed, or: Titles.refreshedFor)
    case .passwordSignIn:
      return choose(Titles.passwordUsed, or: Titles.passwordUsedFor)
    case .wrongPassword:
      return choose(Titles.wrongPassword, or: Titles.wrongPasswordFor)
    case .flood:
      return choose(Titles.eventsDropped, or: Titles.eventsDroppedFor)
    }
  }

  /// It is nil for the events that are not about one key.
  private static func message(for event: AuditEventName, ofSSHKey name: String) -> Message? {
    switch event {
    case .enabled: SSHKeyWindowMessage.createdEvent(name: name)
    case .disabled: SSHKeyWindowMessage.removedEvent(name: name)
    case .invalidated: SSHKeyWindowMessage.revokedEvent(name: name)
    case .match: SSHKeyWindowMessage.matchEvent(name: name)
    case .miss: SSHKeyWindowMessage.missEvent(name: name)
    case .fallback: SSHKeyWindowMessage.fallbackEvent(name: name)
    case .suspended: SSHKeyWindowMessage.suspendedEvent(name: name)
    case .resumed: SSHKeyWindowMessage.resumedEvent(name: name)
    case .approvedUse: SSHKeyWindowMessage.approvedUseEvent(name: name)
    case .passwordSignIn: SSHKeyWindowMessage.passwordUsedEvent(name: name)
    case .locked, .unlocked, .refreshed, .wrongPassword, .flood: nil
    }
  }

  private func choose(_ plain: Message, or withSubject: (String) -> Message) -> Message {
    guard let subject else {
      return plain
    }
    return withSubject(subject)
  }

  /// An event of a newer service is shown by its name, so `some_event` becomes "Some event".
  private func message(forUnknownEvent name: String) -> Message {
    let initial = name.prefix(1).uppercased()
    let words = name.dropFirst().split(separator: "_", omittingEmptySubsequences: false)
    let event = initial + words.joined(separator: " ")
    guard let subject else {
      return Titles.unknownEvent(event: event)
    }
    return Titles.unknownEventFor(event: event, name: subject)
  }
}
