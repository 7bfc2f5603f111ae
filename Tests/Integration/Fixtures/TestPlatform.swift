import FingerKeyCore
import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeySystem

/// One day, in seconds.
let day: Int = 86400

/// A machine whose clock, accounts and seats are set by the test.
@EventLoop
final class TestPlatform: Platform {
  var clock: Moment = Moment(date: 1_800_000_000, boot: "first", uptime: .seconds(100))
  var machine: String = "0123456789abcdef0123456789abcdef"
  var settingsText: String = ""
  var accounts: [String: Account] = [
    "root": makeAccount(name: "root", uid: 0),
    "alice": makeAccount(name: "alice", uid: 1000),
    // `Bench.output` can run a program under this uid.
    "bob": makeAccount(name: "bob", uid: nobody),
  ]
  var origin: Origin = Origin()
  var screenLock: ScreenLock = .unlocked
  var sandbox: AppID?
  var callerIsOwnCommand: Bool = false
  var callerIsPasskeyDevice: Bool = false
  var deviceHolders: [Caller] = []
  var remoteClients: Set<Int32> = []
  var sessionInFront: String = "1"
  /// Takes the place of every caller's real uid, which is root's.
  var callerUID: UInt32?
  var isFirstLogin: Bool = false
  var isLidClosed: Bool = false
  var heatByReader: [String: ReaderHeat] = [:]
  /// How far the clock of `ReaderHeat` is ahead of the real one.
  var skippedTimeAwake: Duration = .zero
  /// How many of the next account look-ups time out.
  var slowLookups: Int = 0

  /// A test calls this to announce a change of sessions to the service.
  var seatsChanged: @EventLoop () -> Void = {}
  var duringPasswordCheck: @EventLoop () async -> Void = {}
  var duringLookup: @EventLoop () async -> Void = {}
  var beforeReadingLog: @EventLoop () async -> Void = {}
  var onLog: () -> Void = {}

  /// Each time that the service says whether it is flooded.
  let floods: Mailbox<Bool> = Mailbox()
  private(set) var journal: [JournalEntry] = []
  /// The summary line of each journal entry.
  private(set) var messages: [String] = []
  private let printStore: String

  init(printStore: String) {
    self.printStore = printStore
    origin.place = .activeSession(belongsToUser: true)
  }

  nonisolated static func hash(of password: String) -> Secret {
    Secret("$test$salt$" + password)
  }

  private static func makeAccount(name: String, uid: UInt32) -> Account {
    let shadow = Account.Shadow(hash: hash(of: "secret"))
    return Account(name: name, uid: uid, home: "/", shadow: shadow)
  }

  /// Changes alice's password.
  func setPassword(_ password: String) {
    accounts["alice"]?.shadow?.hash = Self.hash(of: password)
  }

  func pass(_ seconds: Int) {
    clock.date += seconds
    clock.uptime += .seconds(seconds)
  }

  // MARK: Platform

  func now() -> Moment { clock }

  func timeAwake() -> Duration { timeAwakeSinceBoot() + skippedTimeAwake }

  func readerHeat() -> [String: ReaderHeat] { heatByReader }

  func saveReaderHeat(_ heatByReader: [String: ReaderHeat]) {
    self.heatByReader = heatByReader
  }

  func machineID() -> String? { machine }

  /// The test's own lines come first, so that they keep their line numbers.
  func settings() throws(SettingsError) -> Settings {
    let file = """
      \(settingsText)
      print-store = \(printStore)
      tpm = off
      """
    return try Settings(parsing: Array(file.utf8))
  }

  func account(_ query: AccountQuery) async throws(Refusal) -> Account? {
    await duringLookup()
    if Task.isCancelled { throw Refusal(.cancelled) }
    if slowLookups > 0 {
      slowLookups -= 1
      throw .slowAccountLookup
    }
    switch query {
    case .uid(let uid):
      return accounts.values.first { $0.uid == uid }
    case .name(let name), .untrustedName(let name):
      return accounts[name]
    }
  }

  func caller(uid: UInt32, pid: Int32) -> Caller? {
    let program = sandbox?.name ?? "/usr/bin/tester"
    var caller = Caller(uid: callerUID ?? uid, pid: pid, program: program, sandbox: sandbox)
    caller.isOwnCommand = callerIsOwnCommand
    caller.isPasskeyDevice = callerIsPasskeyDevice
    return caller
  }

  func passkeyDeviceHolders(of user: UInt32) async -> [Caller] { deviceHolders }

  func passkeyDeviceOpenings() -> Int { deviceHolders.count }

  /// The processes 100 to 199 are one job, 200 to 299 the next, and so on.
  func client(pid: Int32, of user: UInt32) -> AgentClient? {
    let job = ShellJob(processGroup: pid / 100, session: 1, leaderStart: 0, controlGroup: "")
    return AgentClient(process: Caller(uid: user, pid: pid, program: "/usr/bin/ssh", sandbox: nil), job: job)
  }

  func activeSessions(of user: UInt32) -> [String] { [sessionInFront] }

  func origin(
    of caller: Caller,
    for user: UInt32,
    declaration: HostDeclaration,
    settings: Settings
  ) -> Origin {
    if remoteClients.contains(caller.pid) { return Origin() }
    var callersOrigin = origin
    callersOrigin.declaresLocker = declaration.service == "swaylock"
    return callersOrigin
  }

  func screenLock(of user: UInt32, asking bus: Bus) async -> ScreenLock { screenLock }

  func hasLocalSession(_ user: UInt32) -> Bool { !isFirstLogin }

  /// Each user's session has the user's uid as its id.
  func isLocalSession(_ id: String, of user: UInt32) -> Bool { id == String(user) }

  func homeNeedsPassword(of account: Account) async -> Bool { true }

  func isLidClosed(asking bus: Bus) async -> Bool { isLidClosed }

  func watchSeats(_ handler: @escaping @EventLoop () -> Void) -> Watch? {
    seatsChanged = handler
    return nil
  }

  func check(_ password: Secret, for account: Account) async -> PasswordCheckResult {
    await duringPasswordCheck()
    let isCorrect = account.passwordHash == Self.hash(of: password.revealText())
    return isCorrect ? .correct : .wrong
  }

  func showFlood(_ isOn: Bool) {
    floods.post(isOn)
  }

  func log(_ fields: [String: String], message: String, isWarning: Bool) {
    journal.append(JournalEntry(date: clock.date, fields: fields))
    messages.append(message)
    onLog()
  }

  func foldLog<Value: Sendable>(
    of account: Account,
    into start: Value,
    _ step: @escaping @Sendable (inout Value, JournalEntry) -> Bool
  ) async -> Value? {
    await beforeReadingLog()
    var value = start
    for entry in journal.reversed() where entry.fields["USER"] == account.name {
      guard step(&value, entry) else { break }
    }
    return value
  }
}
