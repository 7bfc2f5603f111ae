internal import CFingerKeySystemd
import FingerKeyDBus
import FingerKeyPolicy
import FingerKeySystem
import Glibc

/// logind's property `LockedHint`, which a desktop sets on its session while the screen is locked.
@EventLoop
enum LockedHint {
  private static let sessionInterface: String = "org.freedesktop.login1.Session"
  private static let timeout: Duration = .seconds(3)

  /// Asks logind about each session. The screen counts as locked if any of them is.
  static func read(
    of sessions: [SessionFacts],
    asking bus: Bus
  ) async -> ScreenLock {
    for session in sessions {
      guard let isLocked = await isSet(for: session, asking: bus) else { return .unknown }
      if isLocked { return .locked }
    }
    return .unlocked
  }

  /// Reads the property of one session. The result is nil if logind does not answer.
  private static func isSet(
    for session: SessionFacts,
    asking bus: Bus
  ) async -> Bool? {
    guard let path = objectPath(of: session) else { return nil }
    let target = BusTarget(
      name: BusTarget.logind.name,
      path: path,
      interface: BusTarget.properties
    )
    let reply = try? await bus.call(
      "Get",
      on: target,
      [.string(sessionInterface), .string(Bus.lockedHintProperty)],
      timeout: timeout
    )
    return reply?[0]?.bool
  }

  private static func objectPath(of session: SessionFacts) -> String? {
    var path: UnsafeMutablePointer<CChar>?
    let status = sd_bus_path_encode(BusTarget.logindSessionsPath, session.id, &path)
    guard status >= 0 else { return nil }
    guard let path else { return nil }
    defer { free(path) }
    return String(cString: path)
  }
}
