/// What libpam does with a module's answer: `required`, `[success=1 default=ignore]` and the like.
struct Control: Equatable, Sendable {
  enum Action: Equatable, Sendable {
    case ok, done, bad, die, ignore, reset
    case jump(Int)
  }

  /// The answers that tell stacks apart. The raw value is the name in a bracketed control.
  enum Answer: String {
    case success, ignore
    case failure = "auth_err"
    case unavailable = "authinfo_unavail"
  }

  let text: String
  private let actions: [String: Action]

  init(_ text: String) {
    self.text = text
    let spelledOut: String =
      switch text.lowercased() {
      case "required": "success=ok ignore=ignore default=bad"
      case "requisite": "success=ok ignore=ignore default=die"
      case "sufficient": "success=done default=ignore"
      case "optional": "success=ok default=ignore"
      default: text
      }
    actions = Dictionary(Self.pairs(in: spelledOut).map { ($0.answer, Self.action(named: $0.action)) }) { $1 }
  }

  func action(on answer: Answer) -> Action { actions[answer.rawValue] ?? actions["default"] ?? .bad }

  /// This control's text with the length of each jump changed. Nil if none changes.
  func changingJumps(_ change: (Int) -> Int) -> String? {
    let old = Self.pairs(in: text).map { "\($0.answer)=\($0.action)" }
    let new = Self.pairs(in: text).map { answer, action in
      guard let length = Int(action).map(change), length != Int(action) else { return "\(answer)=\(action)" }
      return "\(answer)=" + (length > 0 ? String(length) : "ignore")
    }
    return new == old ? nil : "[\(new.joined(separator: " "))]"
  }

  private static func pairs(in text: String) -> [(answer: String, action: String)] {
    let words = text.lowercased().split { "[]=".contains($0) || $0.isWhitespace }.map(String.init)
    return stride(from: 1, to: words.count, by: 2).map { (words[$0 - 1], words[$0]) }
  }

  private static func action(named name: String) -> Action {
    let named: [String: Action] = ["ok": .ok, "done": .done, "die": .die, "ignore": .ignore, "reset": .reset]
    return named[name] ?? Int(name).flatMap { $0 > 0 ? .jump($0) : nil } ?? .bad
  }
}
