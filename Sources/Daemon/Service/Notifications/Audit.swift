import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// Writes the audit trail, and tells the user's desktop that there is something new.
@EventLoop
final class Audit {
  typealias Event = AuditEventName

  /// A flood of free events would make journald drop everyone's, so each user has so many in ten seconds.
  private static let freeEvents: Int = 100

  private let host: any Platform
  private let desktops: DesktopSubscribers
  private var windows: [UInt32: (end: Duration, count: Int)] = [:]

  init(host: any Platform, desktops: DesktopSubscribers) { (self.host, self.desktops) = (host, desktops) }

  func record(
    _ event: Event, _ request: IdentifiedCall, _ id: CredentialID?, reason: String? = nil,
    _ figures: [String: Int] = [:]
  ) {
    if event == .fallback || event == .passwordSignIn {
      let (now, uid) = (host.now().uptime, request.owner.uid)
      var window = windows[uid].flatMap { $0.end > now ? $0 : nil } ?? (end: now + .seconds(10), count: 0)
      window.count += 1
      windows[uid] = window
      if window.count == Self.freeEvents + 1 { record(.flood, request, nil) }
      if window.count > Self.freeEvents { return }
    }
    let texts: [String: String?] = [
      "EVENT": event.rawValue, "USER": request.owner.name, "UID": String(request.owner.uid),
      "PROGRAM": request.caller.program, "PID": String(request.caller.pid), "SERVICE": request.claims.service,
      "KIND": id?.kind.rawValue, "APP": id?.app?.name, "REASON": reason,
    ]
    let fields = texts.compactMapValues { $0?.printable }.merging(figures.mapValues(String.init)) { text, _ in text }
    let details = ["USER", "PROGRAM", "SERVICE", "APP", "REASON"].compactMap { name in
      fields[name].map { "\(name.lowercased())=\($0.debugDescription)" }
    }
    host.log(
      fields, message: ([event.rawValue] + details).joined(separator: " "),
      isWarning: [.miss, .invalidated, .wrongPassword, .flood].contains(event))
    desktops.announceChange(for: request.owner)
  }
}
