import FingerKey
import FingerKeyCommandSyntax
import FingerKeyJSON
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySystem

/// `log`, which shows the latest events of the audit trail.
@EventLoop
struct LogCommand {
  private static let defaultLimit: Int = 50

  let context: CommandContext

  func run() async throws {
    let limit = context.invocation.number(.limit) ?? Self.defaultLimit
    let events = try await context.client.log(limit: limit)
    var headings = [
      ActivityMessage.timeHeading,
      ActivityMessage.eventHeading,
      ActivityMessage.subjectHeading,
      ActivityMessage.reasonHeading,
      ActivityMessage.programHeading,
    ]
    if events.contains(where: { $0.request != nil }) {
      headings.append(PasskeyCommandMessage.requestHeading)
    }
    try context.console.table(headings: headings, rows: events.map(Self.row), ifEmpty: ActivityMessage.nothingLogged)
  }

  private nonisolated static func row(for event: AuditEvent) -> Console.ResultRow {
    let cells = [
      Layout.date(event.time, withSeconds: true),
      passkeyLabel(of: event)?.text ?? label(ofEvent: event.name, kind: event.kind, reason: event.reason),
      subject(of: event) ?? Layout.emptyCell,
      event.reason ?? Layout.emptyCell,
      event.startedBy.map { ActivityMessage.programRunBy(program: event.program, starter: $0).text } ?? event.program,
      event.request ?? "",
    ]
    let json: JSON = [
      "time": event.time,
      "event": event.name,
      "kind": event.kind?.rawValue,
      "service": event.service,
      "app": event.app,
      "reason": event.reason,
      "program": event.program,
      "started_by": event.startedBy,
      "ssh_key": event.sshKey,
      "passkeys": event.isAboutPasskeys ? true : nil,
      "site": event.site,
      "request": event.request,
    ]
    return Console.ResultRow(cells: cells, json: json)
  }

  private nonisolated static func subject(of event: AuditEvent) -> String? {
    if event.isAboutPasskeys { return event.site ?? StoredKind.passkeys.rawValue }
    return event.app ?? event.sshKey ?? event.service ?? event.kind?.rawValue
  }

  /// It is nil where the usual label fits passkeys too.
  private nonisolated static func passkeyLabel(of event: AuditEvent) -> Message? {
    guard event.isAboutPasskeys else { return nil }
    switch AuditEventName(rawValue: event.name) {
    case .enabled: return PasskeyCommandMessage.createdEvent
    case .disabled: return PasskeyCommandMessage.deletedEvent
    default: return nil
    }
  }

  /// The text of the EVENT column.
  nonisolated static func label(ofEvent name: String, kind: CredentialKind?, reason: String?) -> String {
    if let event = AuditEventName(rawValue: name) {
      return event.label(kind: kind, reason: reason).text
    }
    // A newer service may write events that have no label here, so the words of the name are shown.
    let words = name.split(separator: "_").drop { $0 == "biometric" }
    return words.joined(separator: " ")
  }
}

extension AuditEventName {
  fileprivate func label(kind: CredentialKind?, reason: String?) -> Message {
    switch self {
    case .enabled:
      switch kind {
      case .token: ActivityMessage.stored
      case .signIn, .key, nil: ActivityMessage.enabled
      }
    case .disabled:
      switch kind {
      case .token: ActivityMessage.deleted
      case .signIn, .key, nil: ActivityMessage.disabled
      }
    case .match: ActivityMessage.match
    case .miss where reason == Self.noMatchReason: ActivityMessage.miss
    case .miss: ActivityMessage.loginFailed
    case .fallback: ActivityMessage.fellBack
    case .invalidated: ActivityMessage.revoked
    case .suspended: ActivityMessage.suspended
    case .resumed: ActivityMessage.resumed
    case .approvedUse: ActivityMessage.approvedUse
    case .locked: ActivityMessage.locked
    case .unlocked: ActivityMessage.unlocked
    case .refreshed: ActivityMessage.tokenRefreshed
    case .passwordSignIn: ActivityMessage.passwordLogin
    case .wrongPassword: ActivityMessage.passwordRejected
    case .flood: ActivityMessage.eventsDropped
    }
  }
}
