import FingerKeyDBus
import FingerKeySystem
import Glibc

/// logind's `LockedHint` on the caller's session, set on behalf of a locker that does not set it.
///
/// While the hint is set, only a locker gets the finger. So it must not stay set after this process has been killed.
/// A child process clears it as soon as its socket to this process closes, in whatever way that happens.
@EventLoop
struct LockedHintClaim {
  /// "auto" is the caller's session, or the user's graphical one if the caller is in none.
  private static let session: BusTarget = BusTarget(
    name: BusTarget.logind.name,
    path: BusTarget.logind.path + "/session/auto",
    interface: "org.freedesktop.login1.Session")
  private static let method: String = "SetLockedHint"

  private let cleaner: ChildProcess
  private let socketToCleaner: CInt

  /// Sets the hint. It sets nothing and fails if the child cannot be started.
  init?() async {
    var ends: [CInt] = [-1, -1]
    guard socketpair(AF_UNIX, CInt(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0 else { return nil }
    let child = Self.startCleaner(readingFrom: ends[0])
    close(ends[0])
    guard let child else {
      close(ends[1])
      return nil
    }
    cleaner = child
    socketToCleaner = ends[1]
    await Self.setHint(to: true)
  }

  /// Clears the hint. Call this once.
  func release() async {
    let isCleared = await Self.setHint(to: false)
    if isCleared {
      cleaner.send(signal: SIGKILL)
    }
    close(socketToCleaner)
    // A child that outlived this call could clear the hint of the next lock.
    await EventLoop.offload { [cleaner] in
      _ = cleaner.wait()
    }
  }

  private static func startCleaner(readingFrom socket: CInt) -> ChildProcess? {
    // The child ignores the signals that are sent to a whole process group or unit.
    let script = "trap '' HUP INT QUIT TERM; read -r line; exec \"$@\""
    let clearHint = ["busctl", "call", session.name, session.path, session.interface, method, "b", "false"]
    return try? ChildProcess(
      path: "/bin/sh",
      arguments: ["sh", "-c", script, "sh"] + clearHint,
      environment: nil,
      descriptors: [STDIN_FILENO: socket],
      signals: .reset)
  }

  /// Returns whether logind has taken the value.
  @discardableResult
  private static func setHint(to isLocked: Bool) async -> Bool {
    guard let bus = try? Bus(address: nil) else { return false }
    defer { bus.close() }
    let reply = try? await bus.call(method, on: session, [.bool(isLocked)])
    return reply != nil
  }
}
