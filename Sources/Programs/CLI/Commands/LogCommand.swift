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
    try context.console.table(
      headings: [
        ActivityMessage.timeHeading,
        ActivityMessage.eventHeading,
        ActivityMessage.subjectHeading,
        ActivityMessage.reasonHeading,
        ActivityMessage.programHeading,
      ],
      rows: events.map(Self.row),
      ifEmpty: ActivityMessage.nothingLogged)
  }

  private nonisolated static func row(for event: AuditEvent) -> Console.ResultRow {
    let subject = event.app ?? event.sshKey ?? event.service ?? event.kind?.rawValue
    let cells = [
      Layout.date(event.time, withSeconds: true),
      label(ofEvent: event.name, kind: event.kind, reason: event.reason),
      subject ?? Layout.emptyCell,
      event.reason ?? Layout.emptyCell,
      event.startedBy.map { ActivityMessage.programRunBy(program: event.program, starter: $0).text } ?? event.program,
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
      "request": event.request,
    ]
    return Console.ResultRow(cells: cells, json: json)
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
