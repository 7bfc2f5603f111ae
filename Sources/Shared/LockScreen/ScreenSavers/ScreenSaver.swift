import FingerKeyDBus
import FingerKeySystem

/// A desktop's screen saver, which is also its locker, and which cannot wait for a finger and a password at once.
package struct ScreenSaver: Sendable {
  package static let all: [ScreenSaver] = [
    ScreenSaver(program: "xfce4-screensaver", busName: "org.xfce.ScreenSaver", path: "/org/xfce/ScreenSaver"),
    ScreenSaver(program: "mate-screensaver", busName: "org.mate.ScreenSaver", path: "/org/mate/ScreenSaver"),
    ScreenSaver(
      program: "cinnamon-screensaver",
      busName: "org.cinnamon.ScreenSaver",
      path: "/org/cinnamon/ScreenSaver"),
  ]

  /// The kernel keeps only this many bytes of a program's name.
  private static let processNameLength: Int = 15

  /// The name of the program, and of its PAM service.
  let program: String
  /// Its name on the session bus, and the name of its interface.
  let busName: String
  let path: String

  /// Its object at the connection `owner`. A call to a unique name cannot start the program.
  func target(at owner: String) -> BusTarget {
    BusTarget(name: owner, path: path, interface: busName)
  }

  /// Whether this program is behind the connection `owner`. Another locker that takes the same name on the bus has
  /// another PAM stack, which may want more than a finger.
  @EventLoop
  func isBehind(_ owner: String, on sessionBus: Bus) async -> Bool {
    let reply = try? await sessionBus.call("GetConnectionUnixProcessID", on: .messageBus, [.string(owner)])
    guard let pid = reply?[0]?.integer else { return false }
    return File.text(at: "/proc/\(pid)/comm") == String(program.prefix(Self.processNameLength))
  }
}
