import FingerKeyDBus
import FingerKeySystem
import Glibc

/// logind's `LockedHint` of one session. While it is set, the service gives a touch to nothing but a locker.
@EventLoop
struct SessionHint {
  private static let sessionInterface: String = "org.freedesktop.login1.Session"
  /// logind takes this for the caller's session, or for the user's graphical one if the caller is a user service.
  private static let callersSession: String = "auto"

  /// The session's object path.
  let sessionPath: String
  private let bus: Bus

  init(sessionPath: String) throws(BusError) {
    self.sessionPath = sessionPath
    bus = try Bus(address: nil)
  }

  /// Finds the session whose screen the caller locks.
  init() async throws(BusError) {
    bus = try Bus(address: nil)
    let reply = try await bus.call("GetSession", on: .logind, [.string(Self.callersSession)])
    guard case .objectPath(let path) = reply[0] else { throw .malformed }
    sessionPath = path
  }

  func set(_ isLocked: Bool) async throws(BusError) {
    let session = BusTarget(name: BusTarget.logind.name, path: sessionPath, interface: Self.sessionInterface)
    try await bus.call("SetLockedHint", on: session, [.bool(isLocked)])
  }

  /// Waits until no other `lock-screen` is in charge of this session's hint, so that none clears the hint of another.
  ///
  /// - Returns: A locked file. The turn lasts until every process that has this descriptor has ended.
  /// - Throws: `ECANCELED` if the task is cancelled first, or the error of opening or locking the file.
  func waitForTurn() async throws(Errno) -> Descriptor {
    let sessionName = sessionPath.split(separator: "/").last ?? ""
    let path = "/run/user/\(getuid())/fingerkey-lock-screen-\(sessionName)"
    let number = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)
    guard number >= 0 else { throw Errno() }

    let errors = Mailbox<Errno?>()
    EventLoop.start {
      let error = await EventLoop.offload { flock(number, LOCK_EX) == 0 ? nil : Errno() }
      errors.post(error)
    }
    guard let outcome = await errors.next() else { throw Errno(ECANCELED) }
    if let error = outcome { throw error }
    return Descriptor(number: number)
  }
}
