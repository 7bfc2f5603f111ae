/// A keyed hash. Only its equality matters here.
package typealias Digest = [UInt8]

/// The limits that an administrator can set. Times are in seconds.
package struct PolicySettings: Equatable, Sendable {
  package var isEnabled: Bool = true
  package var attempts: Int = 3
  package var lockoutAfter: Int = 9
  package var pause: Int = 30
  package var idleLimit: Int = 7 * 86400
  package var tokenLifetime: Int = 30 * 86400
  package var allowsNetworkAccounts: Bool = false

  package init() {}
}

/// One reading of the clocks.
package struct Moment: Equatable, Sendable {
  /// Seconds since 1970. It can be set to anything.
  package var date: Int
  /// Names this boot.
  package var boot: String
  /// Kept as a whole number, because every review of a ledger does arithmetic on it for each credential.
  private var millisecondsSinceBoot: Int = 0

  package init(date: Int, boot: String, uptime: Duration) {
    self.date = date
    self.boot = boot
    self.uptime = uptime
  }

  /// Since this boot, sleep included. It cannot be set.
  package var uptime: Duration {
    get { .milliseconds(millisecondsSinceBoot) }
    set { millisecondsSinceBoot = Int(newValue.attoseconds / Duration.milliseconds(1).attoseconds) }
  }

  /// The date at which this boot began, by this reading. It changes only when the clock is set.
  var bootDate: Int { date - secondsSinceBoot }
  var secondsSinceBoot: Int { millisecondsSinceBoot / 1000 }

  /// The time since `earlier`, by the clock that cannot be set. Nil if that was in another boot.
  func seconds(since earlier: Moment?) -> Int? {
    guard let earlier, earlier.boot == boot else { return nil }
    return max((millisecondsSinceBoot - earlier.millisecondsSinceBoot) / 1000, 0)
  }
}

/// How things stand for one user and one caller. As made, it allows nothing: each fact has to be shown.
package struct PolicyInput: Sendable {
  package var now: Moment
  /// Nil if the settings cannot be read.
  package var rules: PolicySettings?
  /// Stands for the host key and the machine id.
  package var machine: Digest
  /// Stands for the user's prints. Nil if the print store cannot be read.
  package var enrollment: Digest?
  /// What `enrollment` would be after a restore from a backup that keeps only whole seconds, as tar's does.
  package var enrollmentAfterRestore: Digest?
  /// Stands for the account's password hash. Nil if there is none to be seen.
  package var password: Digest?
  /// Whether that hash is one that a password could match, as opposed to a placeholder.
  package var passwordIsLocal: Bool = false
  package var passwordIsEmpty: Bool = false
  package var resetIsForced: Bool = false
  package var accountIsLocked: Bool = true
  package var accountIsRoot: Bool = true
  package var origin: Origin = Origin()
  /// A login by finger now would leave a keyring or an encrypted home locked.
  package var isFirstLogin: Bool = false

  package init(now: Moment, machine: Digest) { (self.now, self.machine) = (now, machine) }
}
