/// The results of a module that the simulation uses. The raw value is the name in a control with brackets.
enum ModuleResult: String {
  case success
  case ignore
  case failure = "auth_err"
  case unavailable = "authinfo_unavail"
}

/// What libpam does with one result of a module. The names are those of pam.conf(5).
enum ControlAction: Equatable, Sendable {
  case ok
  case done
  case bad
  case die
  case ignore
  case reset
  /// Skips this many of the following entries.
  case jump(Int)

  /// An unknown name counts as `bad`, and so does a jump of less than 1.
  init(named name: String) {
    switch name {
    case "ok": self = .ok
    case "done": self = .done
    case "die": self = .die
    case "ignore": self = .ignore
    case "reset": self = .reset
    default:
      if let length = Int(name), length > 0 {
        self = .jump(length)
      } else {
        self = .bad
      }
    }
  }
}
