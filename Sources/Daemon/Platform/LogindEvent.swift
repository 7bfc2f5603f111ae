internal import CFingerKeySystemd
import FingerKeyDBus
import FingerKeySystem
import Glibc

/// An announcement of logind that concerns a lock screen. None of them allows anything.
package enum LogindEvent: Sendable {
  case woke
  /// Only newer versions of logind announce this.
  case lidMoved
  /// The session's `LockedHint` was cleared, or logind has asked its locker to unlock.
  case unlocked(session: String)

  /// Calls `handler` for each event, until the subscription is cancelled.
  @EventLoop
  package static func watch(
    on bus: Bus,
    _ handler: @escaping @EventLoop (LogindEvent) -> Void
  ) throws(BusError) -> Subscription {
    let logind = BusTarget.logind
    return try bus.subscribe("sender='\(logind.name)',path_namespace='\(logind.path)'") { signal in
      // logind only broadcasts, so a signal with a destination comes from someone else.
      guard signal.destination == nil else { return }
      guard let event = LogindEvent(signal) else { return }
      handler(event)
    }
  }

  private init?(_ signal: BusMessage) {
    let changedProperties = signal.member == "PropertiesChanged" ? signal[1]?.dictionary : nil
    // logind announces `LockedHint` only when it changes, so it was set before.
    let hintWasCleared = changedProperties?["LockedHint"]?.bool == false

    if signal.member == "PrepareForSleep", signal[0]?.bool == false {
      self = .woke
    } else if changedProperties?["LidClosed"] != nil {
      self = .lidMoved
    } else if hintWasCleared || signal.member == "Unlock" {
      guard let session = Self.sessionID(at: signal.path) else { return nil }
      self = .unlocked(session: session)
    } else {
      return nil
    }
  }

  private static func sessionID(at path: String) -> String? {
    var id: UnsafeMutablePointer<CChar>?
    let status = sd_bus_path_decode(path, BusTarget.logind.path + "/session", &id)
    // SAFETY: sd-bus leaves it to us to free the string.
    defer { free(id) }
    guard status > 0, let id else { return nil }
    return String(cString: id)
  }
}
