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

  /// It fails for a name that libpam does not know, and for a jump of zero.
  init?(named name: String) {
    switch name {
    case "ok": self = .ok
    case "done": self = .done
    case "bad": self = .bad
    case "die": self = .die
    case "ignore": self = .ignore
    case "reset": self = .reset
    default:
      guard name.allSatisfy(\.isNumber) else { return nil }
      guard let length = Int32(name), length > 0 else { return nil }
      self = .jump(Int(length))
    }
  }

  /// The action as it is written in a control.
  var name: String {
    switch self {
    case .ok: "ok"
    case .done: "done"
    case .bad: "bad"
    case .die: "die"
    case .ignore: "ignore"
    case .reset: "reset"
    case .jump(let length): String(length)
    }
  }
}
