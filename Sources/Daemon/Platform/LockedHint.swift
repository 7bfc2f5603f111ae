internal import CFingerKeySystemd
import FingerKeyDBus
import FingerKeyPolicy
import FingerKeySystem
import Glibc

/// logind's `LockedHint`, which a desktop sets on its session while the screen is locked.
@EventLoop
package enum LockedHint {
  private static let name: String = "LockedHint"
  private static let sessionsPath: String = BusTarget.logind.path + "/session"

  /// Calls `handler` when any session is locked or unlocked. The signal is only a cue to read the hint again.
  package static func watch(on bus: Bus, _ handler: @escaping @EventLoop () -> Void) throws(BusError) -> Subscription {
    let rule = "sender='\(BusTarget.logind.name)',member='PropertiesChanged',path_namespace='\(sessionsPath)'"
    return try bus.subscribe(rule) { signal in
      // logind only broadcasts, so an addressed signal is not logind's.
      guard signal.destination == nil, signal[1]?.dictionary?[name] != nil else { return }
      handler()
    }
  }

  /// Locked if any of the sessions is.
  static func read(of sessions: [SessionFacts], asking bus: Bus) async -> ScreenLock {
    for session in sessions {
      guard let isLocked = await isSet(for: session, asking: bus) else { return .unknown }
      if isLocked { return .locked }
    }
    return .unlocked
  }

  private static func isSet(for session: SessionFacts, asking bus: Bus) async -> Bool? {
    var path: UnsafeMutablePointer<CChar>?
    guard sd_bus_path_encode(sessionsPath, session.id, &path) >= 0, let path else { return nil }
    defer { free(path) }
    let target = BusTarget(name: BusTarget.logind.name, path: String(cString: path), interface: BusTarget.properties)
    let arguments: [BusValue] = [.string("org.freedesktop.login1.Session"), .string(name)]
    return try? await bus.call("Get", on: target, arguments, timeout: .seconds(3))[0]?.bool
  }
}
