import FingerKeyDBus
import FingerKeyMessages
import FingerKeyProtocol

/// What is on, what is blocked, and why.
public struct Status: Equatable, Sendable {
  /// The state of system sign-in.
  public enum SignIn: String, Sendable {
    /// The user has not turned it on, or has turned it off.
    case off
    /// The user has turned it on.
    case on
    /// It was on and has been revoked. Only `Client.enable` turns it on again.
    case revoked
  }

  /// Whether this machine and this user could use a finger at all.
  public enum Support: String, Sendable {
    /// No reader was found.
    case noReader = "no-reader"
    /// There is a reader, but the user has no finger enrolled on it.
    case notEnrolled = "not-enrolled"
    /// There is a reader with a finger of this user.
    case ready
  }

  /// A finger that is enrolled, or that system sign-in last trusted.
  public struct EnrolledFinger: Equatable, Sendable {
    /// How a finger differs from those that system sign-in last trusted.
    public enum Change: String, Sendable {
      /// Its print is the one that was trusted.
      case same
      /// It was not enrolled then.
      case added
      /// It has another print than it had then.
      case replaced
      /// It is no longer enrolled.
      case removed
    }

    /// Which finger it is.
    public let finger: Finger
    /// When it was enrolled, in seconds since 1970. A removed finger has no date.
    public let enrolled: Int?
    /// How it differs from the fingers that system sign-in last trusted.
    public let change: Change
  }

  /// The name of the account.
  public let user: String
  /// The state of system sign-in.
  public let signIn: SignIn
  /// What a system sign-in from this process would be refused with.
  public let obstacle: Refusal?
  /// Whether a finger could be used at all. It is nil if the call did not ask about readers.
  public let support: Support?
  /// The names of the readers. It is empty if the call did not ask about readers.
  public let readers: [String]
  /// The number of wrong fingers in a row.
  public let misses: Int
  /// How many more misses lead to a pause or to the lock-out.
  public let triesLeft: Int
  /// Whether the account password would end a pause, a lock-out or idleness.
  public let needsPassword: Bool
  /// The enrolled fingers, and those that were removed since system sign-in last trusted them.
  public let fingers: [EnrolledFinger]
  /// Identifies exactly these `fingers`, for `enable`. It is nil if the print store cannot be read.
  public let enrollment: String?
  /// What would protect a secret that is stored at this moment.
  public let protection: Protection
  /// Whether a settings window should show apps' keys.
  public let listsKeys: Bool
  /// What is wrong with the settings file, if a mistake there has turned the finger off.
  public let settingsError: String?
  /// `settingsError` with the ids of its messages.
  package let settingsFault: Refusal?
  /// It is set if fprintd or polkitd is running but does not answer. `support` is then a guess.
  package let frozen: Refusal?
  /// Why `enrollment` is nil, if the print store is at fault.
  package let printStoreFault: Refusal?
  /// Why storing a secret would fail. Only `Client.statusWithTPMCheck` finds that out.
  package let tpmFault: Refusal?

  package init(_ fields: BusDictionary) {
    let payload = StatusPayload(fields)
    user = payload.user.printable
    signIn = SignIn(payload.signIn)
    obstacle = payload.obstacle
    support = payload.support.map { Support($0) }
    readers = payload.readers?.map(\.printable) ?? []
    misses = payload.misses
    triesLeft = payload.triesLeft
    needsPassword = payload.needsPassword
    fingers = payload.fingers.map { EnrolledFinger($0) }
    enrollment = payload.enrollment
    protection = payload.protection
    listsKeys = payload.listsKeys
    settingsError = payload.settingsError?.text
    settingsFault = payload.settingsError?.refusal(.disabledByAdmin)
    frozen = payload.frozen?.refusal(.serviceUnavailable)
    printStoreFault = payload.printStoreError?.refusal(.enrollmentUnknown)
    tpmFault = payload.tpmError?.refusal(.keyUnavailable)
  }
}

extension Status {
  private static let reasonsThatBlockEnabling: [Reason] = [
    .notAllowed, .disabledByAdmin, .accountLocked, .notLocal,
  ]

  /// Whether sign-in has ever trusted a finger. Until then every finger counts as added, and marking
  /// them all would only alarm the user.
  package var hasTrustedFingers: Bool {
    if signIn != .off { return true }
    return fingers.contains { $0.change != .added }
  }

  /// The obstacle, if it also prevents enabling.
  package var enableBlocker: Refusal? {
    guard let obstacle else { return nil }
    guard Self.reasonsThatBlockEnabling.contains(obstacle.reason) else { return nil }
    return obstacle
  }
}

extension Status.SignIn {
  fileprivate init(_ value: StatusPayload.SignInValue) {
    switch value {
    case .off: self = .off
    case .on: self = .on
    case .revoked: self = .revoked
    }
  }
}

extension Status.Support {
  fileprivate init(_ value: StatusPayload.SupportValue) {
    switch value {
    case .noReader: self = .noReader
    case .notEnrolled: self = .notEnrolled
    case .ready: self = .ready
    }
  }
}

extension Status.EnrolledFinger {
  fileprivate init(_ payload: FingerPayload) {
    finger = payload.finger
    enrolled = payload.enrolled
    switch payload.change {
    case .same: change = .same
    case .added: change = .added
    case .replaced: change = .replaced
    case .removed: change = .removed
    }
  }
}
