import FingerKeyCore
import FingerKeyPolicy
import Testing

/// How `Seat` locates a caller from what logind and the kernel report.
struct SeatTests {
  private let machine = ScriptedMachine()

  private func isAtMachine(_ pid: Int32) -> Bool {
    machine.origin(pid).isAtMachine
  }

  @Test(
    arguments: [
      (session(of: alice), .activeSession(belongsToUser: true)),
      (session(of: bob), .activeSession(belongsToUser: false)),
      (session(of: alice, .background), .backgroundSession),
      (session(of: alice, .closing), .userProgram),
      (session(of: bob, .background), .elsewhere),
      (session(of: root, .closing), .elsewhere),
      (session(of: alice, isRemote: true), .elsewhere),
      (session(of: alice, seat: nil, isRemote: true), .elsewhere),
      (session(of: alice, .closing, seat: nil, isRemote: true), .elsewhere),
    ] as [(SessionFacts, Origin.Place)]
  )
  func aSessionDecidesThePlaceWhoeverOpenedIt(
    session: SessionFacts,
    expected: Origin.Place
  ) {
    let terminal = machine.startDesktopProgram()
    let caller = machine.start(as: alice, in: session, parent: terminal)
    #expect(machine.origin(caller).place == expected)
  }

  @Test(
    arguments: [
      (alice, .userProgram),
      (bob, .elsewhere),
      (root, .elsewhere),
      (nil, .systemService),
    ] as [(UInt32?, Origin.Place)]
  )
  func withoutASessionTheSliceDecides(
    slice: UInt32?,
    expected: Origin.Place
  ) {
    let caller = machine.start(as: alice, slice: slice)
    #expect(machine.origin(caller).place == expected)
  }

  @Test func aProcessThatCannotBeReadGetsTheDefaultOrigin() {
    #expect(machine.origin(unknownPID) == Origin())
  }

  @Test(
    arguments: [
      ([session(of: alice, .closing), session(of: alice)], true, true),
      ([], false, false),
      ([session(of: alice, .background)], false, true),
      ([session(of: alice, .closing)], false, false),
      ([session(of: alice, seat: nil)], false, false),
      ([session(of: alice, isRemote: true)], false, false),
    ] as [([SessionFacts], Bool, Bool)]
  )
  func aDesktopTerminalNeedsItsUserAtTheSeat(
    sessions: [SessionFacts],
    isAtSeat: Bool,
    isLoggedIn: Bool
  ) {
    machine.alicesSessions = sessions
    let terminal = machine.startDesktopProgram()
    #expect(isAtMachine(terminal) == isAtSeat)
    #expect(machine.seat.hasLocalSession == isLoggedIn)
  }

  @Test(
    arguments: [
      ([session(of: alice)], false),
      ([session(of: alice), session(of: alice, .closing, isGraphical: true)], false),
      ([session(of: alice, isGraphical: true), session(of: alice, .background)], false),
      ([session(of: alice), session(of: alice, .background, isGraphical: true)], true),
      ([session(of: alice), session(of: alice, .background)], true),
      ([session(of: alice, isGraphical: true), session(of: alice, .background, isGraphical: true)], true),
    ] as [([SessionFacts], Bool)]
  )
  func aLockerInNoSessionCountsAsHiddenWhileItsDesktopMayBe(sessions: [SessionFacts], expected: Bool) {
    machine.alicesSessions = sessions
    let userService = machine.startDesktopProgram()
    #expect(machine.origin(userService).screenMayBeHidden == expected)

    let inFront = machine.start(as: alice, in: session(of: alice))
    #expect(!machine.origin(inFront).screenMayBeHidden)
    let behind = machine.start(as: alice, in: session(of: alice, .background))
    #expect(machine.origin(behind).screenMayBeHidden)
  }

  @Test(
    arguments: [
      ([], false),
      ([.active], false),
      ([.closing], false),
      ([.background, .active], false),
      ([.background], true),
    ] as [([SessionFacts.LogindState], Bool)]
  )
  func aGreeterIsHiddenUnlessOneIsInFront(states: [SessionFacts.LogindState], expected: Bool) {
    machine.otherSessions = states.map { state in
      var greeter = session(of: bob, state)
      greeter.isGreeter = true
      return greeter
    }
    let worker = machine.start(as: root)
    #expect(machine.origin(worker, service: "gdm-fingerprint").screenMayBeHidden == expected)
  }

  @Test func aDesktopProgramThatDescendsFromARemoteLoginOrNamesOneIsRemote() {
    let program = machine.startDesktopProgram()
    machine.processes[program]?.loginSession = session(of: alice)
    #expect(machine.origin(program, remoteHost: "").isAtMachine)
    #expect(!machine.origin(program, remoteHost: "elsewhere.example").isAtMachine)

    machine.processes[program]?.loginSession?.isRemote = true
    #expect(!isAtMachine(program))
  }

  @Test(arguments: [
    (alice, true),
    (root, true),
    (bob, false),
  ])
  func aProgramThatAnotherUserStartedIsRefused(uid: UInt32, expected: Bool) {
    let terminal = machine.startDesktopProgram()

    let withRealUID = machine.start(as: uid, slice: alice)
    #expect(isAtMachine(withRealUID) == expected)

    let inSliceOfUID = machine.start(
      as: root,
      in: session(of: uid, seat: nil),
      parent: terminal
    )
    #expect(isAtMachine(inSliceOfUID) == expected)

    machine.processes[terminal]?.loginUID = uid
    #expect(isAtMachine(terminal) == expected)
  }

  @Test func aSessionWithoutASeatIsAsLocalAsTheProgramThatOpenedIt() {
    let seatless = session(of: alice, seat: nil, service: "su-l")
    let remote = session(of: alice, seat: nil, isRemote: true)
    let openers: [(pid: Int32, isLocal: Bool)] = [
      (machine.startDesktopProgram(), true),
      (machine.start(as: alice, in: session(of: alice)), true),
      (machine.start(as: root), false),
      (systemdPID, false),
      (unknownPID, false),
      (machine.start(as: alice, in: remote), false),
    ]
    for opener in openers {
      let shell = machine.start(as: alice, in: seatless, parent: opener.pid)
      let caller = machine.start(as: alice, in: seatless, parent: shell)
      #expect(isAtMachine(caller) == opener.isLocal, "\(opener.pid)")
    }
  }

  @Test(arguments: [
    (64, true),
    (65, false),
  ])
  func theNumberOfExaminedAncestorsIsLimited(depth: Int, expected: Bool) {
    let seatless = session(of: alice, seat: nil)
    var process = machine.startDesktopProgram()
    for _ in 0..<depth {
      process = machine.start(as: alice, in: seatless, parent: process)
    }
    #expect(isAtMachine(process) == expected)
  }

  @Test(arguments: [
    ("systemd-run0", false, true),
    ("systemd-run0", true, false),
    ("Systemd-Run0", false, false),
    ("crond", false, false),
  ])
  func aRun0SessionIsAsLocalAsTheRun0Command(
    service: String,
    isRemote: Bool,
    expected: Bool
  ) {
    let rootSession = session(of: root, seat: nil, service: service)
    let shell = machine.start(as: root, in: rootSession)
    #expect(!isAtMachine(shell))

    let clientSession = session(of: alice, isRemote: isRemote)
    machine.run0Clients[shell] = machine.start(as: alice, in: clientSession)
    #expect(isAtMachine(shell) == expected)
  }
}
