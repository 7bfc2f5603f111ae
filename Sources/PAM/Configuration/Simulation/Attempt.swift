/// What the user does during an imagined sign-in.
struct Attempt {
  enum Password {
    /// Each password module may return any result.
    case unknown
    case wrong
    /// These modules accept the password, and the others do not know the user.
    case acceptedBy([String])
  }

  /// A matching finger, and no password.
  static let touch: Attempt = Attempt(password: .wrong, fingerMatches: true)
  /// Whatever a user can do without a finger.
  static let withoutFinger: Attempt = Attempt(password: .unknown)

  var password: Password
  /// Whether fingerkey's finger line gets a match.
  var fingerMatches: Bool = false
  /// What other fingerprint modules return. If it is nil, they are checks like any other.
  var otherFingerprint: ModuleResults? = .unavailable
}
