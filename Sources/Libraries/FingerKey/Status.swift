import FingerKeyDBus
import FingerKeyMessages

/// What is on, what is blocked, and why.
public struct Status: Equatable, Sendable {
  public enum SignIn: String, Sendable {
    case off, on, revoked
  }

  /// Whether this machine and user could use a finger at all.
  public enum Support: String, Sendable {
    case noReader = "no-reader"
    case notEnrolled = "not-enrolled"
    case ready
  }

  public struct EnrolledFinger: Equatable, Sendable {
    /// Against the fingers that system sign-in last trusted.
    public enum Change: String, Sendable {
      case same, added, replaced, removed
    }

    public let finger: Finger
    /// Seconds since 1970. Nil for a removed finger.
    public let enrolled: Int?
    public let change: Change
  }

  public let user: String
  public let signIn: SignIn
  /// What a system sign-in from this process would be refused with now.
  public let obstacle: Refusal?
  /// Nil if readers were not asked about.
  public let support: Support?
  public let readers: [String]
  public let misses: Int
  public let triesLeft: Int
  /// Whether the account password would lift a pause, a lock-out or idleness.
  public let needsPassword: Bool
  public let fingers: [EnrolledFinger]
  /// Names exactly `fingers`, for `enable`. Nil if the print store cannot be read.
  public let enrollment: String?
  /// What would hold a secret that is stored now.
  public let protection: Protection
  /// Whether a settings window should show apps' keys.
  public let listsKeys: Bool
  /// The line of the settings file that has turned the finger off.
  public let settingsError: String?
  /// Set if fprintd or polkitd is running but does not answer. `support` is then no more than a guess.
  package let frozen: Refusal?
  /// Why `enrollment` is nil, if the print store is at fault.
  package let printStoreFault: Refusal?
  /// Why storing a secret would fail. Only `Client.statusWithTPMCheck` finds that out.
  package let tpmFault: Refusal?

  package init(_ fields: BusDictionary) {
    user = fields["user"]?.string?.printable ?? ""
    signIn = fields["sign-in"]?.string.flatMap(SignIn.init(rawValue:)) ?? .off
    obstacle = Refusal(named: fields["reason"], saying: fields["message"])
    support = fields["support"]?.string.flatMap(Support.init(rawValue:))
    readers = fields["readers"]?.strings?.map(\.printable) ?? []
    misses = fields["misses"]?.integer ?? 0
    triesLeft = fields["tries-left"]?.integer ?? 0
    needsPassword = fields["needs-password"]?.bool ?? false
    fingers = (fields["fingers"]?.dictionaries ?? []).compactMap { entry in
      entry["finger"]?.string.flatMap(Finger.init(rawValue:)).map {
        EnrolledFinger(
          finger: $0, enrolled: entry["enrolled"]?.integer,
          change: entry["change"]?.string.flatMap(EnrolledFinger.Change.init(rawValue:)) ?? .replaced)
      }
    }
    enrollment = fields["enrollment"]?.string
    protection = fields["protection"]?.string.flatMap(Protection.init(rawValue:)) ?? .hostKey
    listsKeys = fields["list-keys"]?.bool ?? false
    settingsError = fields["settings-error"]?.string?.printable
    frozen = fields["frozen"]?.string.map { Refusal(.serviceUnavailable, $0) }
    printStoreFault = fields["print-store-error"]?.string.map { Refusal(.enrollmentUnknown, $0) }
    tpmFault = fields["tpm-error"]?.string.map { Refusal(.keyUnavailable, $0) }
  }
}

extension Status {
  /// Before the first `enable` every finger counts as added, and marking them all would only alarm.
  package var hasTrustedFingers: Bool { signIn != .off || fingers.contains { $0.change != .added } }

  /// An obstacle that also stands in the way of enabling.
  package var enableBlocker: Refusal? {
    obstacle.flatMap { [.notAllowed, .disabledByAdmin, .accountLocked, .notLocal].contains($0.reason) ? $0 : nil }
  }
}
