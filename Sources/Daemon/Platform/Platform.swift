import FingerKeyCore
import FingerKeyDBus
import FingerKeyPolicy
import FingerKeySystem

/// Everything that the service reads from the machine or reports to it. Tests supply their own.
@EventLoop
package protocol Platform: Sendable {
  // MARK: The machine

  func now() -> Moment

  /// The time on the clock of `ReaderHeat`, which stands still while the machine sleeps.
  func timeAwake() -> Duration

  /// The contents of `/etc/machine-id`, or nil if that file holds no id.
  func machineID() -> String?

  /// Reads the settings file again.
  func settings() throws(SettingsError) -> Settings

  func isLidClosed(asking bus: Bus) async -> Bool

  /// What `saveReaderHeat` last got in this boot, by the readers' names.
  func readerHeat() -> [String: ReaderHeat]

  func saveReaderHeat(_ heatByReader: [String: ReaderHeat])

  // MARK: Accounts

  /// Looks up an account, and returns nil if there is none.
  func account(_ query: AccountQuery) async throws(Refusal) -> Account?

  /// Whether a login by finger would leave a keyring or an encrypted home locked.
  func homeNeedsPassword(of account: Account) async -> Bool

  /// Checks the account password through PAM.
  func check(
    _ password: Secret,
    for account: Account
  ) async -> PasswordCheckResult

  // MARK: Callers and sessions

  /// Identifies a process, or returns nil if that is not possible.
  func caller(uid: UInt32, pid: Int32) -> Caller?

  /// Identifies the process that a caller acts for, or returns nil if it is not one of this user's or root's.
  func client(pid: Int32, of user: UInt32) -> AgentClient?

  /// The processes of this user and of root that have the passkey device open. Each has its real uid.
  func passkeyDeviceHolders(of user: UInt32) async -> [Caller]

  /// A number that changes whenever a program may have opened the passkey device.
  func passkeyDeviceOpenings() -> Int

  /// Where the caller is, in relation to the user with this uid. The screen lock is left unknown.
  func origin(
    of caller: Caller,
    for user: UInt32,
    declaration: HostDeclaration,
    settings: Settings
  ) -> Origin

  func screenLock(of user: UInt32, asking bus: Bus) async -> ScreenLock

  /// Whether the user is logged in at this machine.
  func hasLocalSession(_ user: UInt32) -> Bool

  /// The ids of the user's sessions that are in front on a seat.
  func activeSessions(of user: UInt32) -> [String]

  /// Whether logind's session with this id is one of the user's at this machine.
  func isLocalSession(_ id: String, of user: UInt32) -> Bool

  /// Calls `handler` whenever a session changes, until the watch is cancelled.
  func watchSeats(_ handler: @escaping @EventLoop () -> Void) -> Watch?

  // MARK: Reports

  /// Lets the PAM module know whether the service is flooded with calls.
  func showFlood(_ isOn: Bool)

  /// Writes one audit event.
  func log(
    _ fields: [String: String],
    message: String,
    isWarning: Bool
  )

  /// Combines the account's audit events into one value, newest first, until `step` returns false.
  ///
  /// - Returns: The value, or nil if the events cannot be read.
  func foldLog<Value: Sendable>(
    of account: Account,
    into start: Value,
    _ step: @escaping @Sendable (inout Value, JournalEntry) -> Bool
  ) async -> Value?
}

extension Platform {
  /// Whether a program that is not a PAM host runs where the user sees it.
  package func isAtMachine(_ caller: Caller, for user: UInt32, settings: Settings) -> Bool {
    origin(of: caller, for: user, declaration: HostDeclaration(), settings: settings).isAtMachine
  }

  package var approvalTime: Approval.Time {
    Approval.Time(sinceBoot: now().uptime, awake: timeAwake())
  }
}
