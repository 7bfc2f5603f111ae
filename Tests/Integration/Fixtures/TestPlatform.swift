import FingerKeyCore
import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeySystem

let day = 86400

/// A machine whose clock, accounts and seats a test sets by hand.
@EventLoop
final class TestPlatform: Platform {
  var clock = Moment(date: 1_800_000_000, boot: "first", uptime: .seconds(100))
  var machine = "0123456789abcdef0123456789abcdef"
  var settingsText = ""
  /// bob has the uid that `Bench.output` can run a program under.
  var accounts = [("root", 0), ("alice", 1000), ("bob", nobody)].reduce(into: [String: Account]()) {
    $0[$1.0] = Account(name: $1.0, uid: $1.1, home: "/", shadow: Account.Shadow(hash: hash(of: "secret")))
  }
  var origin = Origin()
  var screenLock = ScreenLock.unlocked
  var sandbox: AppID?
  var isFirstLogin = false
  var isLidClosed = false
  var seatsChanged: @EventLoop () -> Void = {}
  var duringPasswordCheck: @EventLoop () async -> Void = {}
  var duringLookup: @EventLoop () async -> Void = {}
  var slowLookups = 0
  let floods = Mailbox<Bool>()
  var beforeReadingLog: @EventLoop () async -> Void = {}
  var onLog: () -> Void = {}
  private(set) var journal: [JournalEntry] = []
  private(set) var messages: [String] = []
  private let printStore: String

  init(printStore: String) {
    self.printStore = printStore
    origin.place = .activeSession(isUsers: true)
  }

  nonisolated static func hash(of password: String) -> Secret { Secret("$test$salt$" + password) }

  func setPassword(_ password: String) { accounts["alice"]?.shadow?.hash = Self.hash(of: password) }

  func pass(_ seconds: Int) {
    clock.date += seconds
    clock.uptime += .seconds(seconds)
  }

  func now() -> Moment { clock }
  func machineID() -> String? { machine }
  func origin(of caller: Caller, for user: UInt32, claims: PAMCallerClaims, settings: Settings) -> Origin {
    var origin = origin
    origin.claimsLocker = claims.service == "swaylock"
    return origin
  }

  func account(_ query: AccountQuery) async throws(Refusal) -> Account? {
    await duringLookup()
    if Task.isCancelled { throw Refusal(.cancelled) }
    if slowLookups > 0 {
      slowLookups -= 1
      throw .slowAccountLookup
    }
    return switch query {
    case .uid(let uid): accounts.values.first { $0.uid == uid }
    case .name(let name), .untrustedName(let name): accounts[name]
    }
  }

  func screenLock(of user: UInt32, asking bus: Bus) async -> ScreenLock { screenLock }
  func hasLocalSession(_ user: UInt32) -> Bool { !isFirstLogin }
  func homeNeedsPassword(of account: Account) async -> Bool { true }
  func showFlood(_ isOn: Bool) { floods.post(isOn) }
  func isLidClosed(asking bus: Bus) async -> Bool { isLidClosed }

  /// The test's own lines come first, so that they keep their numbers.
  func settings() throws(SettingsError) -> Settings {
    try Settings(parsing: Array("\(settingsText)\nprint-store = \(printStore)\ntpm = off".utf8))
  }

  func caller(uid: UInt32, pid: Int32) -> Caller? {
    Caller(uid: uid, pid: pid, program: sandbox?.name ?? "/usr/bin/tester", sandbox: sandbox)
  }

  func watchSeats(_ handler: @escaping @EventLoop () -> Void) -> Watch? {
    seatsChanged = handler
    return nil
  }

  func check(_ password: Secret, for account: Account) async -> PasswordCheck.Outcome {
    await duringPasswordCheck()
    return account.passwordHash == Self.hash(of: password.revealText()) ? .correct : .wrong
  }

  func log(_ fields: [String: String], message: String, isWarning: Bool) {
    journal.append(JournalEntry(date: clock.date, fields: fields))
    messages.append(message)
    onLog()
  }

  func foldLog<Value: Sendable>(
    of account: Account, into start: Value, _ step: @escaping @Sendable (inout Value, JournalEntry) -> Bool
  ) async -> Value? {
    await beforeReadingLog()
    var value = start
    _ = journal.reversed().first { $0.fields["USER"] == account.name && !step(&value, $0) }
    return value
  }
}
