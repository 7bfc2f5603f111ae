import FingerKeyCore
import FingerKeyPolicy
import FingerKeySettings
import Testing

private let root: UInt32 = 0
private let alice: UInt32 = 1000
private let bob: UInt32 = 1001

private func session(
  of uid: UInt32, _ state: SessionFacts.State = .active, seat: String? = "seat0", isRemote: Bool = false,
  service: String = "login"
) -> SessionFacts {
  var session = SessionFacts(id: "1", uid: uid, state: state)
  session.seat = seat
  session.isRemote = isRemote
  session.service = service
  return session
}

/// A machine at which alice sits, with the processes that a test starts on it.
private final class ScriptedMachine: SeatFacts {
  var processes: [Int32: ProcessFacts] = [1: ProcessFacts(pid: 1, parent: 0, userIDs: [root])]
  var alicesSessions = [session(of: alice)]
  var inFront = session(of: alice)
  var variables: [String: String] = [:]
  var run0Clients: [Int32: Int32] = [:]

  func process(_ pid: Int32) -> ProcessFacts? { processes[pid] }
  func sessions(ofUser uid: UInt32) -> [SessionFacts] { uid == alice ? alicesSessions : [] }
  func sessionInFront(onSeat seat: String) -> SessionFacts? { inFront }
  func consoleInFront() -> String? { "tty2" }
  func variable(_ name: String, ofProcess pid: Int32) -> String? { variables[name] }
  func run0Client(ofProcess pid: Int32) -> Int32? { run0Clients[pid] }

  /// With neither a session nor a slice, it is a system service.
  func start(as uid: UInt32, in session: SessionFacts? = nil, slice: UInt32? = nil, parent: Int32 = 1) -> Int32 {
    var process = ProcessFacts(pid: Int32(processes.count + 1), parent: parent, userIDs: [uid])
    process.session = session
    process.sliceOwner = session?.uid ?? slice
    processes[process.pid] = process
    return process.pid
  }
}

struct SeatTests {
  private let machine = ScriptedMachine()
  private var seat: Seat { Seat(user: alice, facts: machine, loginServices: ["login", "gdm-fingerprint"]) }

  /// The caller is root unless the test says otherwise, as sudo is.
  private func origin(
    _ pid: Int32, uid: UInt32 = root, service: String? = nil, mode: PromptMode? = nil,
    _ claim: (inout PAMCallerClaims) -> Void = { _ in }
  ) -> Origin {
    var claims = PAMCallerClaims()
    claims.service = service
    claim(&claims)
    return seat.origin(ofProcess: pid, uid: uid, claims: claims, mode: mode)
  }

  @Test(
    arguments: [
      (session(of: alice), .activeSession(isUsers: true)), (session(of: bob), .activeSession(isUsers: false)),
      (session(of: alice, .background), .backgroundSession), (session(of: alice, .closing), .desktop),
      (session(of: bob, .background), .elsewhere), (session(of: root, .closing), .elsewhere),
      (session(of: alice, isRemote: true), .elsewhere), (session(of: alice, seat: nil, isRemote: true), .elsewhere),
      (session(of: alice, .closing, seat: nil, isRemote: true), .elsewhere),
    ] as [(SessionFacts, Origin.Place)])
  func aSessionDecidesThePlaceWhoeverOpenedIt(session: SessionFacts, expected: Origin.Place) {
    let terminal = machine.start(as: alice, slice: alice)
    #expect(origin(machine.start(as: alice, in: session, parent: terminal)).place == expected)
  }

  @Test(
    arguments: [(alice, .desktop), (bob, .elsewhere), (root, .elsewhere), (nil, .systemService)]
      as [(UInt32?, Origin.Place)])
  func withoutASessionTheSliceDecides(slice: UInt32?, expected: Origin.Place) {
    #expect(origin(machine.start(as: alice, slice: slice)).place == expected)
  }

  @Test func aProcessThatCannotBeReadIsNowhere() { #expect(origin(99) == Origin()) }

  @Test(
    arguments: [
      ([session(of: alice, .closing), session(of: alice)], true, true), ([], false, false),
      ([session(of: alice, .background)], false, true), ([session(of: alice, .closing)], false, false),
      ([session(of: alice, seat: nil)], false, false), ([session(of: alice, isRemote: true)], false, false),
    ] as [([SessionFacts], Bool, Bool)])
  func aDesktopTerminalNeedsItsUserAtTheSeat(sessions: [SessionFacts], isAtSeat: Bool, isLoggedIn: Bool) {
    machine.alicesSessions = sessions
    #expect(origin(machine.start(as: alice, slice: alice)).isAtMachine == isAtSeat)
    #expect(seat.hasLocalSession == isLoggedIn)
  }

  @Test func aDesktopProgramThatDescendsFromARemoteLoginOrNamesOneIsRemote() {
    let program = machine.start(as: alice, slice: alice)
    machine.processes[program]?.loginSession = session(of: alice)
    #expect(origin(program) { $0.remoteHost = "" }.isAtMachine)
    #expect(!origin(program) { $0.remoteHost = "elsewhere.example" }.isAtMachine)
    machine.processes[program]?.loginSession?.isRemote = true
    #expect(!origin(program).isAtMachine)
  }

  @Test(arguments: [(alice, true), (root, true), (bob, false)])
  func aProgramThatAnotherUserStartedIsRefused(uid: UInt32, expected: Bool) {
    let terminal = machine.start(as: alice, slice: alice)
    #expect(origin(machine.start(as: uid, slice: alice)).isAtMachine == expected)
    #expect(origin(machine.start(as: root, in: session(of: uid, seat: nil), parent: terminal)).isAtMachine == expected)
    machine.processes[terminal]?.loginUID = uid
    #expect(origin(terminal).isAtMachine == expected)
  }

  @Test func aSessionWithoutASeatIsAsLocalAsTheProgramThatOpenedIt() {
    let seatless = session(of: alice, seat: nil, service: "su-l")
    let openers: [(Int32, Bool)] = [
      (machine.start(as: alice, slice: alice), true), (machine.start(as: alice, in: session(of: alice)), true),
      (machine.start(as: root), false), (1, false), (99, false),
      (machine.start(as: alice, in: session(of: alice, seat: nil, isRemote: true)), false),
    ]
    for (opener, expected) in openers {
      let shell = machine.start(as: alice, in: seatless, parent: opener)
      #expect(origin(machine.start(as: alice, in: seatless, parent: shell)).isAtMachine == expected, "\(opener)")
    }
  }

  @Test(arguments: [(64, true), (65, false)])
  func onlySoManyAncestorsAreExamined(depth: Int, expected: Bool) {
    var process = machine.start(as: alice, slice: alice)
    for _ in 0..<depth { process = machine.start(as: alice, in: session(of: alice, seat: nil), parent: process) }
    #expect(origin(process).isAtMachine == expected)
  }

  @Test(arguments: [("systemd-run0", false, true), ("systemd-run0", true, false), ("crond", false, false)])
  func run0IsJudgedByTheCommandThatAskedForIt(service: String, isRemote: Bool, expected: Bool) {
    let shell = machine.start(as: root, in: session(of: root, seat: nil, service: service))
    #expect(!origin(shell).isAtMachine)
    machine.run0Clients[shell] = machine.start(as: alice, in: session(of: alice, isRemote: isRemote))
    #expect(origin(shell).isAtMachine == expected)
  }

  @Test func switchUserNeedsRootsLoginServiceAndAGreeterInFront() {
    let worker = machine.start(as: root, in: session(of: alice, .background))
    machine.inFront = session(of: bob)
    #expect(!origin(worker, service: "gdm-fingerprint").isAtMachine)
    machine.inFront.isGreeter = true
    #expect(origin(worker, service: "gdm-fingerprint").isAtMachine)
    #expect(!origin(worker, service: "sudo").isAtMachine)
    #expect(!origin(worker, uid: alice, service: "gdm-fingerprint").isAtMachine)
    #expect(!origin(machine.start(as: root)).greeterIsInFront)
  }

  @Test(arguments: [("gdm-fingerprint", true), ("sddm", false), (nil, false)] as [(String?, Bool)])
  func onlyAListedServiceIsALogin(service: String?, expected: Bool) {
    #expect(origin(machine.start(as: root), service: service).isAtMachine == expected)
  }

  @Test(
    arguments: [
      ("/dev/tty2", true, true), ("tty2", true, true), ("/dev/tty3", false, false), ("/dev/pts/2", false, true),
      ("/dev/ttyS0", false, true), ("/dev/hvc0", false, true), (nil, false, true),
    ] as [(String?, Bool, Bool)])
  func loginNeedsTheConsoleInFrontOrASeatOfItsOwn(terminal: String?, withoutSeat: Bool, withSeat: Bool) {
    let login = machine.start(as: root)
    #expect(origin(login, service: "login") { $0.terminal = terminal }.isAtMachine == withoutSeat)
    machine.variables["XDG_SEAT"] = "seat0"
    #expect(origin(login, service: "login") { $0.terminal = terminal }.isAtMachine == withSeat)
  }

  @Test(arguments: [("2", true), ("3", false)])
  func aLoginUnderKmsconMustBeOnTheConsoleInFront(console: String, expected: Bool) {
    machine.variables = ["XDG_SEAT": "seat0", "XDG_VTNR": console]
    #expect(origin(machine.start(as: root), service: "login") { $0.terminal = "/dev/pts/2" }.isAtMachine == expected)
  }

  @Test(
    arguments: [
      ("swaylock", .emptyPassword, true, true), ("gdm-fingerprint", .fingerOnly, true, true),
      ("cinnamon-screensaver", .fingerThenPassword, true, false), ("login", .terminal, false, false),
      ("sudo-i", .emptyPassword, false, false), ("Polkit-1", .fingerOnly, false, false),
      ("unlisted", nil, false, false), (nil, .fingerOnly, false, false),
    ] as [(String?, PromptMode?, Bool, Bool)])
  func aLockerIsAHostThatCanOpenNothingElse(service: String?, mode: PromptMode?, asUser: Bool, asRoot: Bool) {
    let host = machine.start(as: alice, slice: alice)
    #expect(origin(host, uid: alice, service: service, mode: mode).claimsLocker == asUser)
    #expect(origin(host, uid: root, service: service, mode: mode).claimsLocker == asRoot)
  }

  @Test func aHelperBehindASocketIsJudgedByItsPeer() {
    let helper = machine.start(as: root)
    func isAtMachine(peer uid: UInt32, _ pid: Int32) -> Bool { origin(helper) { $0.peer = (uid, pid) }.isAtMachine }
    let local = session(of: alice)
    #expect(isAtMachine(peer: alice, machine.start(as: alice, in: local)))
    #expect(isAtMachine(peer: root, machine.start(as: root, in: local)))
    #expect(!isAtMachine(peer: bob, machine.start(as: bob, in: local)))
    #expect(!isAtMachine(peer: alice, machine.start(as: bob, in: local)))
    #expect(!isAtMachine(peer: alice, machine.start(as: alice)))
    #expect(!isAtMachine(peer: alice, 99))
    #expect(!origin(helper).isAtMachine)
  }
}
