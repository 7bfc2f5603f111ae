/// What follows a command's name, apart from options. The raw value is the notation in a usage line.
package enum OperandKind: String, Sendable {
  case none = ""
  case optionalFinger = "[FINGER]"
  /// One or more fingers, or none if `--all` is given.
  case fingers = "FINGER..."
  case app = "APP"
  /// The name of an SSH key.
  case keyName = "NAME"
  /// The passkeys of a site, or nothing if `--all` is given.
  case siteAndAccount = "SITE [ACCOUNT]"
  case appAndProgram = "APP -- COMMAND..."
  /// A locker and its own arguments.
  case locker = "-- LOCKER..."

  package var takesFingers: Bool {
    switch self {
    case .optionalFinger, .fingers: true
    case .none, .app, .keyName, .siteAndAccount, .appAndProgram, .locker: false
    }
  }

  /// Whether another program's command line follows `--`.
  package var takesProgram: Bool {
    switch self {
    case .appAndProgram, .locker: true
    case .none, .optionalFinger, .fingers, .app, .keyName, .siteAndAccount: false
    }
  }
}
