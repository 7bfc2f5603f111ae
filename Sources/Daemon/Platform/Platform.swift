import FingerKeyCore
import FingerKeyDBus
import FingerKeyPolicy
import FingerKeySettings
import FingerKeySystem
import Glibc

/// All that the service learns from the machine, and all that it tells it. Tests give it another.
@EventLoop
package protocol Platform: Sendable {
  func now() -> Moment
  func machineID() -> String?
  func settings() throws(SettingsError) -> Settings
  /// Nil if there is no such account.
  func account(_ query: AccountQuery) async throws(Refusal) -> Account?
  func caller(uid: UInt32, pid: Int32) -> Caller?
  /// Where the caller is, for the user with this uid. The screen lock is left unknown.
  func origin(of caller: Caller, for user: UInt32, claims: PAMCallerClaims, settings: Settings) -> Origin
  func screenLock(of user: UInt32, asking bus: Bus) async -> ScreenLock
  func hasLocalSession(_ user: UInt32) -> Bool
  /// Whether a login by finger would leave a keyring or an encrypted home locked.
  func homeNeedsPassword(of account: Account) async -> Bool
  /// Calls `handler` when a session changes, until the watch is cancelled.
  func watchSeats(_ handler: @escaping @EventLoop () -> Void) -> Watch?
  func isLidClosed(asking bus: Bus) async -> Bool
  func check(_ password: Secret, for account: Account) async -> PasswordCheck.Outcome
  func showFlood(_ isOn: Bool)
  func log(_ fields: [String: String], message: String, isWarning: Bool)
  /// Folds the account's audit events, newest first, until `step` returns false. Nil if they cannot be read.
  func foldLog<Value: Sendable>(
    of account: Account, into start: Value, _ step: @escaping @Sendable (inout Value, JournalEntry) -> Bool
  ) async -> Value?
}

/// The machine that this is running on.
@EventLoop
package final class LinuxPlatform: Platform {
  private typealias AccountLookups = BlockingLookups<AccountQuery, Result<Account?, Refusal>>

  private let accountLookups: AccountLookups = AccountLookups(patience: Limits.accountLookupTime)
  private let nameLookups: AccountLookups = AccountLookups(patience: Limits.accountLookupTime, mostAtOnce: 32)
  private let untrustedLookups: AccountLookups = AccountLookups(patience: Limits.accountLookupTime, mostAtOnce: 8)
  private let homeLookups: BlockingLookups<UInt32, Bool> = BlockingLookups(patience: .seconds(1))
  private let boot: String = File.text(at: "/proc/sys/kernel/random/boot_id") ?? ""
  private let seats: SeatMonitor = SeatMonitor()
  /// Each reading opens and maps every file of the journal, so they take turns.
  private var lastReading: Task<Void, Never>?

  private let readAccount: @Sendable (AccountQuery) throws(Refusal) -> Account?
  private let examineHome: @Sendable (Account) -> Bool

  package convenience init() { self.init(readAccount: AccountDatabase.account, examineHome: \.hasSomethingToUnlock) }

  /// Both functions may block for as long as a server is down.
  init(
    readAccount: @escaping @Sendable (AccountQuery) throws(Refusal) -> Account?,
    examineHome: @escaping @Sendable (Account) -> Bool
  ) {
    self.readAccount = readAccount
    self.examineHome = examineHome
  }

  package func now() -> Moment { Moment(date: time(nil), boot: boot, uptime: timeSinceBoot()) }

  package func machineID() -> String? { File.text(at: "/etc/machine-id").flatMap { $0.utf8.count == 32 ? $0 : nil } }

  package func settings() throws(SettingsError) -> Settings { try Settings.load(from: SettingsLine.path) }
  package func caller(uid: UInt32, pid: Int32) -> Caller? { Caller(uid: uid, pid: pid) }

  package func account(_ query: AccountQuery) async throws(Refusal) -> Account? {
    let answer = await lookups(for: query).value(for: query) { [readAccount] in
      Result { () throws(Refusal) in try readAccount(query) }
    }
    guard let answer else { throw Task.isCancelled ? Refusal(.cancelled) : .slowAccountLookup }
    return try answer.get()
  }

  /// Anyone can make names up, also at a login prompt. While a server is down, each would hold a thread.
  private func lookups(for query: AccountQuery) -> AccountLookups {
    switch query {
    case .uid: accountLookups
    case .untrustedName: untrustedLookups
    case .name(let name): nameLookups.isFull && AccountDatabase.isLocal(name) ? accountLookups : nameLookups
    }
  }

  package func origin(of caller: Caller, for user: UInt32, claims: PAMCallerClaims, settings: Settings) -> Origin {
    let mode = settings.mode(of: claims)
    return seat(of: user, settings).origin(ofProcess: caller.pid, uid: caller.uid, claims: claims, mode: mode)
  }

  package func screenLock(of user: UInt32, asking bus: Bus) async -> ScreenLock {
    await LockedHint.read(of: seat(of: user).activeSessions, asking: bus)
  }

  package func hasLocalSession(_ user: UInt32) -> Bool { seat(of: user).hasLocalSession }

  /// A home on a server that does not answer counts as one that needs the password.
  package func homeNeedsPassword(of account: Account) async -> Bool {
    await homeLookups.value(for: account.uid) { [examineHome] in examineHome(account) } ?? true
  }

  private func seat(of user: UInt32, _ settings: Settings = Settings()) -> Seat {
    Seat(user: user, facts: Logind(), loginServices: settings.loginServices)
  }

  package func watchSeats(_ handler: @escaping @EventLoop () -> Void) -> Watch? { seats.watch(handler) }

  /// The lid is a matter of convenience, not of safety, so no answer counts as open.
  package func isLidClosed(asking bus: Bus) async -> Bool {
    let (logind, property) = (BusTarget.logind, "LidClosed")
    let reply = try? await bus.call(
      "Get", on: logind.with(interface: BusTarget.properties), [.string(logind.interface), .string(property)],
      timeout: .seconds(1))
    return reply?[0]?.bool ?? false
  }

  package func check(_ password: Secret, for account: Account) async -> PasswordCheck.Outcome {
    await EventLoop.offload { PasswordCheck.run(password, for: account) }
  }

  package func showFlood(_ isOn: Bool) {
    if isOn { _ = try? File(ServiceLocations.floodSign, flags: O_CREAT) } else { unlink(ServiceLocations.floodSign) }
  }

  package func log(_ fields: [String: String], message: String, isWarning: Bool) {
    Journal.write(fields, message: message, isWarning: isWarning)
  }

  package func foldLog<Value: Sendable>(
    of account: Account, into start: Value, _ step: @escaping @Sendable (inout Value, JournalEntry) -> Bool
  ) async -> Value? {
    let reading = EventLoop.start { [lastReading] () -> Value? in
      await lastReading?.value
      return await EventLoop.offload {
        var value = start
        return Journal.read(about: account) { step(&value, $0) } ? value : nil
      }
    }
    lastReading = EventLoop.start { _ = await reading.value }
    return await reading.value
  }
}
