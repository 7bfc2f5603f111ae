// What the module needs to know about the reason for a refusal.
extension Reason {
  /// Compares bytes. In Swift 6.2 the usual `==` compares the names as strings, which needs the Unicode tables.
  public static func == (left: Reason, right: Reason) -> Bool {
    left.rawValue.utf8.elementsEqual(right.rawValue.utf8)
  }

  /// Finds a reason by its name in an event. A reason that this version does not know is still a refusal.
  init(name: Bytes) {
    self = Self.allCases.first { name.equals($0.rawValue) } ?? .serviceUnavailable
  }

  /// Finds a reason by the name of its bus error. It fails for an error that is not the service's.
  init?(errorName: Bytes) {
    let prefix = ErrorName.prefix.utf8
    guard errorName.starts(with: prefix) else { return nil }

    // The error `LockedOut` has the reason `locked-out`.
    let capitals = UInt8(ascii: "A")...UInt8(ascii: "Z")
    let distanceToLowerCase = UInt8(ascii: "a") - UInt8(ascii: "A")
    var name: Bytes = []
    for byte in errorName.dropFirst(prefix.count) {
      guard capitals.contains(byte) else {
        name.append(byte)
        continue
      }
      if !name.isEmpty { name.append(UInt8(ascii: "-")) }
      name.append(byte + distanceToLowerCase)
    }
    self.init(name: name)
  }

  /// The sentence for a greeter or a lock screen. It is nil if the user has ended the scan and needs none.
  var shortMessage: ModuleMessage? {
    switch self {
    case .lockedOut: .fingerIsLocked
    case .tooManyAttempts: .tooManyMisses
    case .idle, .firstLogin: .passwordIsNeeded
    case .enrollmentChanged: .fingersChanged
    case .passwordChanged, .expired, .revoked, .keyLost, .notEnabled, .disabledByAdmin: .fingerIsOff
    case .noReader: .noReader
    case .notEnrolled: .notEnrolled
    case .lidClosed: .lidClosed
    case .busy: .readerIsBusy
    case .readerError: .readerFailed
    case .timedOut: .timedOut
    case .tooLarge, .invalid, .notAllowed, .accountLocked, .notLocal, .enrollmentUnknown, .keyUnavailable,
      .serviceUnavailable, .wrongPassword, .accountMismatch:
      .fingerIsUnavailable
    case .cancelled, .passwordChosen: nil
    }
  }

  /// Whether a later scan may work with no password in between. `notLocal` is also the reason for a locked screen.
  var mayPassByItself: Bool {
    switch self {
    case .timedOut, .tooManyAttempts, .cancelled, .passwordChosen, .notLocal, .serviceUnavailable: true
    case .noReader, .lidClosed, .busy, .readerError: true
    default: false
    }
  }

  /// Whether the service can find this reason only by asking fprintd.
  var isAboutReader: Bool {
    switch self {
    case .noReader, .notEnrolled, .busy, .enrollmentUnknown, .readerError, .timedOut: true
    default: false
    }
  }

  /// Whether the service gives this reason only while sign-in is valid. It is then bound to a password, so an empty
  /// answer cannot be the account's password.
  var impliesAccountHasPassword: Bool {
    switch self {
    case .lockedOut, .tooManyAttempts, .idle, .firstLogin, .lidClosed: true
    default: isAboutReader
    }
  }
}
