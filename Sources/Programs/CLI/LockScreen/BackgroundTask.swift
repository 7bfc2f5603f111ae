internal import CFingerKeyProcess
import FingerKeySystem
import Glibc

/// Work that has to outlast `fingerkey lock-screen`. This program starts itself again for it, under the task's name.
///
/// Each task runs in a session of its own, gets the locker's pidfd, and ends when the locker does.
@EventLoop
enum BackgroundTask {
  /// Does what `lock-screen` does while the screen is locked, for a caller that expects the command to return.
  case attendant(Locker)
  /// Clears `LockedHint`, even if the attendant was killed. A hint that stayed set would take the finger from sudo.
  case hintGuard(sessionPath: String)

  private static let attendantName: String = "fingerkey-lock"
  /// This name does not contain "fingerkey", so that killing fingerkey by name leaves the guard running.
  private static let guardName: String = "lock-hint-guard"
  private static let ownProgram: String = "/proc/self/exe"

  /// Runs the task that `start` has put on this command line. The result is nil for any other command line.
  static func run(commandLine: [String]) async -> Int32? {
    guard commandLine.count == 3, let number = CInt(commandLine[1]) else { return nil }
    let name = commandLine[0]
    let subject = commandLine[2]
    let handle = LockerHandle(descriptor: Descriptor(number: number))

    if name == guardName {
      fingerkey_set_process_name(name)
      return await guardHint(sessionPath: subject, until: handle)
    }
    guard name == attendantName, let locker = Locker(rawValue: subject) else { return nil }
    fingerkey_set_process_name(name)
    await LockAttendant(locker, arguments: [], handle: handle, console: Console(isJSON: false)).run()
    return 0
  }

  /// Starts the task. It keeps `heldDescriptor` open until it ends.
  func start(for handle: LockerHandle, keeping heldDescriptor: Descriptor? = nil) throws(Errno) {
    let null = try File("/dev/null", flags: O_RDWR)
    var descriptors = [STDIN_FILENO: null.descriptor, STDOUT_FILENO: null.descriptor]
    for inherited in [handle.descriptor, heldDescriptor].compactMap(\.self) {
      descriptors[inherited.number] = inherited.number
    }
    let handleNumber = String(handle.descriptor.number)
    let arguments =
      switch self {
      case .attendant(let locker): [Self.attendantName, handleNumber, locker.rawValue]
      case .hintGuard(let sessionPath): [Self.guardName, handleNumber, sessionPath]
      }
    _ = try ChildProcess(
      path: Self.ownProgram,
      arguments: arguments,
      environment: nil,
      descriptors: descriptors,
      signals: .reset,
      startsSession: true)
  }

  private static func guardHint(sessionPath: String, until handle: LockerHandle) async -> Int32 {
    // Stopping a systemd unit signals all of its processes. The guard has to stay until the locker has gone.
    for number in [SIGHUP, SIGINT, SIGTERM] {
      signal(number, SIG_IGN)
    }
    await handle.waitForEnd()
    do {
      try await SessionHint(sessionPath: sessionPath).set(false)
      return 0
    } catch {
      return 1
    }
  }
}
