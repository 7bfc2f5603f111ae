import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// Writes audit events to the journal, and notifies the user's desktop of each.
@EventLoop
final class AuditTrail {
  private struct RateWindow {
    let end: Duration
    var eventCount: Int = 0
  }

  /// Anyone can cause these events without a touch or a password. Each user is limited to 100 of
  /// them in 10 seconds, so that journald does not drop other users' entries.
  private static let rateLimitedEvents: [AuditEventName] = [.fallback, .passwordSignIn, .approvedUse]
  private static let eventsPerWindow: Int = 100
  private static let windowLength: Duration = .seconds(10)

  private static let warnings: [AuditEventName] = [.miss, .invalidated, .suspended, .wrongPassword, .flood]
  private static let fieldsInSummary: [AuditField] = [.user, .program, .startedBy, .service, .app, .reason]

  private let platform: any Platform
  private let subscribers: DesktopSubscribers
  private var windowsByUID: [UInt32: RateWindow] = [:]

  init(platform: any Platform, subscribers: DesktopSubscribers) {
    self.platform = platform
    self.subscribers = subscribers
  }

  func record(
    _ event: AuditEventName,
    for call: IdentifiedCall,
    credential: CredentialID? = nil,
    reason: String? = nil,
    figures: [AuditField: Int] = [:]
  ) {
    if Self.rateLimitedEvents.contains(event) {
      let count = countInWindow(of: call.owner.uid)
      let isFirstDropped = count == Self.eventsPerWindow + 1
      if isFirstDropped {
        record(.flood, for: call)
      }
      if count > Self.eventsPerWindow { return }
    }

    var values: [AuditField: String] = figures.mapValues(String.init)
    values[.event] = event.rawValue
    values[.user] = call.owner.name
    values[.uid] = String(call.owner.uid)
    values[.program] = call.asker.program
    values[.pid] = String(call.asker.pid)
    values[.startedBy] = call.asker.startedBy
    if credential?.kind == .sshKey || credential?.kind == .passkeys {
      values[.request] = call.requestDescription?.english
    }
    values[.service] = call.declaration.service
    values[.kind] = credential?.kind.rawValue
    values[.app] = credential?.app?.name
    if credential == .passkeys {
      values[.app] = call.passkeySite
    }
    values[.reason] = reason

    var fields: [String: String] = [:]
    for (field, value) in values {
      fields[field.rawValue] = value.printable
    }
    platform.log(
      fields,
      message: Self.summary(of: event, fields: fields),
      isWarning: Self.warnings.contains(event))
    subscribers.announceChange(for: call.owner)
  }

  /// Counts one more event of this user, and returns the count in the current window.
  private func countInWindow(of uid: UInt32) -> Int {
    let now = platform.now().uptime
    var window = RateWindow(end: now + Self.windowLength)
    if let currentWindow = windowsByUID[uid], currentWindow.end > now {
      window = currentWindow
    }
    window.eventCount += 1
    windowsByUID[uid] = window
    return window.eventCount
  }

  /// The line that `journalctl` shows, such as `biometric_locked user="alice" program="/usr/bin/x"`.
  private static func summary(of event: AuditEventName, fields: [String: String]) -> String {
    var words = [event.rawValue]
    for field in fieldsInSummary {
      guard let value = fields[field.rawValue] else { continue }
      words.append("\(field.rawValue.lowercased())=\(value.debugDescription)")
    }
    return words.joined(separator: " ")
  }
}
