import FingerKeyPolicy
import FingerKeySettings

let root: UInt32 = 0
let alice: UInt32 = 1000
let bob: UInt32 = 1001

let systemdPID: Int32 = 1
/// No test starts a process with this id.
let unknownPID: Int32 = 99

func session(
  of uid: UInt32,
  _ state: SessionFacts.LogindState = .active,
  seat: String? = "seat0",
  isRemote: Bool = false,
  isGraphical: Bool = false,
  service: String = "login"
) -> SessionFacts {
  var session = SessionFacts(id: "1", uid: uid, state: state)
  session.isGraphical = isGraphical
  session.seat = seat
  session.isRemote = isRemote
  session.service = service
  return session
}

/// A machine at which alice sits, with the processes that a test starts on it.
final class ScriptedMachine: SeatFacts {
  var processes: [Int32: ProcessFacts] = [
    systemdPID: ProcessFacts(pid: systemdPID, parent: 0, userIDs: [root])
  ]
  var alicesSessions = [session(of: alice)]
  var otherSessions: [SessionFacts] = []
  var inFront = session(of: alice)
  var variables: [String: String] = [:]
  var run0Clients: [Int32: Int32] = [:]

  /// The `Seat` under test, which decides for alice.
  var seat: Seat {
    Seat(
      user: alice,
      facts: self,
      loginServices: ["login", "gdm-fingerprint"]
    )
  }

  /// Starts a process and returns its id. Without a session or a slice, it is a system service.
  func start(
    as uid: UInt32,
    in session: SessionFacts? = nil,
    slice: UInt32? = nil,
    parent: Int32 = systemdPID
  ) -> Int32 {
    let pid = Int32(processes.count + 1)
    var process = ProcessFacts(pid: pid, parent: parent, userIDs: [uid])
    process.session = session
    process.sliceOwner = session?.uid ?? slice
    processes[pid] = process
    return pid
  }

  /// Starts a program of alice's desktop. It runs in her slice, but in no session.
  func startDesktopProgram() -> Int32 {
    start(as: alice, slice: alice)
  }

  /// Locates a caller. Its effective uid is root's by default, as it is inside sudo.
  func origin(
    _ pid: Int32,
    uid: UInt32 = root,
    service: String? = nil,
    mode: PromptMode? = nil,
    remoteHost: String? = nil,
    terminal: String? = nil,
    peer: (uid: UInt32, pid: Int32)? = nil
  ) -> Origin {
    var declaration = HostDeclaration()
    declaration.service = service
    declaration.remoteHost = remoteHost
    declaration.terminal = terminal
    declaration.peer = peer
    return seat.origin(ofProcess: pid, uid: uid, declaration: declaration, mode: mode)
  }

  // MARK: SeatFacts

  func process(_ pid: Int32) -> ProcessFacts? {
    processes[pid]
  }

  func sessions(ofUser uid: UInt32) -> [SessionFacts] {
    guard uid == alice else { return [] }
    return alicesSessions
  }

  func allSessions() -> [SessionFacts] {
    alicesSessions + otherSessions
  }

  func sessionInFront(onSeat seat: String) -> SessionFacts? {
    inFront
  }

  func consoleInFront() -> String? {
    "tty2"
  }

  func variable(_ name: String, ofProcess pid: Int32) -> String? {
    variables[name]
  }

  func run0Client(ofProcess pid: Int32) -> Int32? {
    run0Clients[pid]
  }
}
