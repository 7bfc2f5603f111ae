import FingerKeyCore
import FingerKeyDBus
import FingerKeyPolicy
import FingerKeySettings
import FingerKeySystem
import Glibc

/// The real machine that the service runs on.
@EventLoop
package final class LinuxPlatform: Platform {
  private static let bootIDPath: String = "/proc/sys/kernel/random/boot_id"
  private static let machineIDPath: String = "/etc/machine-id"
  /// A machine id has this many hexadecimal digits.
  private static let machineIDLength: Int = 32
  private static let lidTimeout: Duration = .seconds(1)

  private let bootID: String = File.text(at: bootIDPath) ?? ""
  private let accounts: AccountReader
  private let seatMonitor: SeatMonitor = SeatMonitor(of: .session)
  private let hidOpenings: HIDOpeningCounter = HIDOpeningCounter()
  /// Each reading of the journal opens and maps all of its files, so only one runs at a time.
  private var lastJournalReading: Task<Void, Never>?

  package convenience init() {
    self.init(
      readAccount: AccountDatabase.account,
      examineHome: \.hasSomethingToUnlock
    )
  }

  /// Both functions may block for as long as a server is down.
  init(
    readAccount: @escaping @Sendable (AccountQuery) throws(Refusal) -> Account?,
    examineHome: @escaping @Sendable (Account) -> Bool
  ) {
    accounts = AccountReader(
      readAccount: readAccount,
      examineHome: examineHome
    )
  }

  // MARK: The machine

  package func now() -> Moment {
    Moment(
      date: time(nil),
      boot: bootID,
      uptime: timeSinceBoot()
    )
  }

  package func timeAwake() -> Duration {
    timeAwakeSinceBoot()
  }

  package func machineID() -> String? {
    guard let id = File.text(at: Self.machineIDPath) else { return nil }
    guard id.utf8.count == Self.machineIDLength else { return nil }
    return id
  }

  package func settings() throws(SettingsError) -> Settings {
    try Settings.load(from: SettingsLine.path)
  }

  /// The lid matters for convenience and not for security, so without an answer it counts as open.
  package func isLidClosed(asking bus: Bus) async -> Bool {
    let logind = BusTarget.logind
    let reply = try? await bus.call(
      "Get",
      on: logind.with(interface: BusTarget.properties),
      [.string(logind.interface), .string("LidClosed")],
      timeout: Self.lidTimeout
    )
    return reply?[0]?.bool ?? false
  }

  package func readerHeat() -> [String: ReaderHeat] {
    ReaderHeatFile.read()
  }

  package func saveReaderHeat(_ heatByReader: [String: ReaderHeat]) {
    ReaderHeatFile.write(heatByReader)
  }

  // MARK: Accounts

  package func account(_ query: AccountQuery) async throws(Refusal) -> Account? {
    try await accounts.account(query)
  }

  package func homeNeedsPassword(of account: Account) async -> Bool {
    await accounts.homeNeedsPassword(of: account)
  }

  package func check(
    _ password: Secret,
    for account: Account
  ) async -> PasswordCheckResult {
    await EventLoop.offload {
      PasswordCheck.run(password, for: account)
    }
  }

  // MARK: Callers and sessions

  package func caller(uid: UInt32, pid: Int32) -> Caller? {
    Caller(uid: uid, pid: pid)
  }

  package func client(pid: Int32, of user: UInt32) -> AgentClient? {
    AgentClient(pid: pid, of: user)
  }

  package func passkeyDeviceHolders(of user: UInt32) async -> [Caller] {
    await EventLoop.offload { PasskeyDeviceHolders.find(of: user) }
  }

  package func passkeyDeviceOpenings() -> Int {
    hidOpenings.current()
  }

  package func origin(
    of caller: Caller,
    for user: UInt32,
    declaration: HostDeclaration,
    settings: Settings
  ) -> Origin {
    seat(of: user, settings: settings).origin(
      ofProcess: caller.pid,
      uid: caller.uid,
      declaration: declaration,
      mode: settings.mode(of: declaration)
    )
  }

  package func screenLock(of user: UInt32, asking bus: Bus) async -> ScreenLock {
    let sessions = seat(of: user).activeSessions
    return await LockedHint.read(of: sessions, asking: bus)
  }

  package func hasLocalSession(_ user: UInt32) -> Bool {
    seat(of: user).hasLocalSession
  }

  package func activeSessions(of user: UInt32) -> [String] {
    seat(of: user).activeSessions.map(\.id)
  }

  package func isLocalSession(_ id: String, of user: UInt32) -> Bool {
    seat(of: user).localSessions.contains { $0.id == id }
  }

  package func watchSeats(_ handler: @escaping @EventLoop () -> Void) -> Watch? {
    seatMonitor.watch(handler)
  }

  private func seat(
    of user: UInt32,
    settings: Settings = Settings()
  ) -> Seat {
    Seat(
      user: user,
      facts: Logind(),
      loginServices: settings.loginServices
    )
  }

  // MARK: Reports

  package func showFlood(_ isOn: Bool) {
    if isOn {
      _ = try? File(ServiceLocations.floodMarkerPath, flags: O_CREAT)
    } else {
      unlink(ServiceLocations.floodMarkerPath)
    }
  }

  package func log(
    _ fields: [String: String],
    message: String,
    isWarning: Bool
  ) {
    Journal.write(fields, message: message, isWarning: isWarning)
  }

  package func foldLog<Value: Sendable>(
    of account: Account,
    into start: Value,
    _ step: @escaping @Sendable (inout Value, JournalEntry) -> Bool
  ) async -> Value? {
    let previousReading = lastJournalReading
    let reading = EventLoop.start { () -> Value? in
      await previousReading?.value
      return await EventLoop.offload { () -> Value? in
        var value = start
        let wasRead = Journal.read(about: account) { entry in
          step(&value, entry)
        }
        guard wasRead else { return nil }
        return value
      }
    }
    lastJournalReading = EventLoop.start {
      _ = await reading.value
    }
    return await reading.value
  }
}
