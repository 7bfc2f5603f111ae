import FingerKeyCore
import FingerKeyPolicy
import FingerKeySettings
import Testing

/// How `Seat` judges what a PAM host claims about itself.
struct HostDeclarationTests {
  private let machine = ScriptedMachine()

  // MARK: Login programs

  @Test func switchUserNeedsRootsLoginServiceAndAGreeterInFront() {
    let gdm = "gdm-fingerprint"
    let worker = machine.start(as: root, in: session(of: alice, .background))
    machine.inFront = session(of: bob)
    #expect(!machine.origin(worker, service: gdm).isAtMachine)

    machine.inFront.isGreeter = true
    #expect(machine.origin(worker, service: gdm).isAtMachine)
    #expect(!machine.origin(worker, service: "sudo").isAtMachine)
    #expect(!machine.origin(worker, uid: alice, service: gdm).isAtMachine)

    let systemService = machine.start(as: root)
    #expect(!machine.origin(systemService).greeterIsInFront)
  }

  @Test(
    arguments: [
      ("gdm-fingerprint", true),
      ("GDM-Fingerprint", false),
      ("sddm", false),
      (nil, false),
    ] as [(String?, Bool)]
  )
  func onlyAListedServiceIsALogin(service: String?, expected: Bool) {
    let caller = machine.start(as: root)
    let origin = machine.origin(caller, service: service)
    #expect(origin.isAtMachine == expected)
  }

  @Test(
    arguments: [
      ("/dev/tty2", true, true),
      ("tty2", true, true),
      ("/dev/tty3", false, false),
      ("/dev/pts/2", false, true),
      ("/dev/ttyS0", false, true),
      ("/dev/hvc0", false, true),
      (nil, false, true),
    ] as [(String?, Bool, Bool)]
  )
  func loginNeedsTheConsoleInFrontOrASeatOfItsOwn(
    terminal: String?,
    allowedWithoutSeat: Bool,
    allowedWithSeat: Bool
  ) {
    let login = machine.start(as: root)
    let withoutSeat = machine.origin(login, service: "login", terminal: terminal)
    #expect(withoutSeat.isAtMachine == allowedWithoutSeat)

    machine.variables["XDG_SEAT"] = "seat0"
    let withSeat = machine.origin(login, service: "login", terminal: terminal)
    #expect(withSeat.isAtMachine == allowedWithSeat)
  }

  @Test(arguments: [
    ("2", true),
    ("3", false),
  ])
  func aLoginUnderKmsconMustBeOnTheConsoleInFront(console: String, expected: Bool) {
    machine.variables["XDG_SEAT"] = "seat0"
    machine.variables["XDG_VTNR"] = console
    let login = machine.start(as: root)
    let origin = machine.origin(login, service: "login", terminal: "/dev/pts/2")
    #expect(origin.isAtMachine == expected)
  }

  // MARK: Lockers

  @Test(
    arguments: [
      ("swaylock", .emptyPassword, true, true),
      ("gdm-fingerprint", .fingerOnly, true, true),
      ("cinnamon-screensaver", .fingerThenPassword, true, false),
      ("login", .terminal, false, false),
      ("sudo-i", .emptyPassword, false, false),
      ("Polkit-1", .fingerOnly, false, false),
      ("unlisted", nil, false, false),
      (nil, .fingerOnly, false, false),
    ] as [(String?, PromptMode?, Bool, Bool)]
  )
  func aLockerIsAHostThatCanOpenNothingElse(
    service: String?,
    mode: PromptMode?,
    isLockerAsUser: Bool,
    isLockerAsRoot: Bool
  ) {
    let host = machine.startDesktopProgram()

    let asUser = machine.origin(host, uid: alice, service: service, mode: mode)
    #expect(asUser.declaresLocker == isLockerAsUser)

    let asRoot = machine.origin(host, uid: root, service: service, mode: mode)
    #expect(asRoot.declaresLocker == isLockerAsRoot)
  }

  /// The names are written out here, so that this test fails if the table of hosts loses one.
  @Test(
    arguments: [
      "sudo",
      "sudo-askpass",
      "SUDO",
      "login",
      "su",
      "su-l",
      "doas",
      "polkit-1",
      "systemd-run0",
    ],
    PromptMode.allCases
  )
  func aHostThatRunsCommandsIsNeverALocker(service: String, mode: PromptMode) {
    let host = machine.startDesktopProgram()

    let locker = machine.origin(host, uid: alice, service: "hyprlock", mode: mode)
    #expect(locker.declaresLocker)

    let command = machine.origin(host, uid: alice, service: service, mode: mode)
    #expect(!command.declaresLocker)
  }

  // MARK: Peers

  @Test func aHelperBehindASocketIsAsLocalAsItsPeer() {
    let helper = machine.start(as: root)
    func isAtMachine(peer uid: UInt32, _ pid: Int32) -> Bool {
      machine.origin(helper, peer: (uid, pid)).isAtMachine
    }

    let local = session(of: alice)
    let alicesProgram = machine.start(as: alice, in: local)
    let rootsProgram = machine.start(as: root, in: local)
    let bobsProgram = machine.start(as: bob, in: local)
    let systemService = machine.start(as: alice)

    #expect(isAtMachine(peer: alice, alicesProgram))
    #expect(isAtMachine(peer: root, rootsProgram))
    #expect(!isAtMachine(peer: bob, bobsProgram))
    #expect(!isAtMachine(peer: alice, bobsProgram))
    #expect(!isAtMachine(peer: alice, systemService))
    #expect(!isAtMachine(peer: alice, unknownPID))
    #expect(!machine.origin(helper).isAtMachine)
  }
}
