/// The part of a rule that says what libpam does with the module's result.
///
/// Examples are `required` and `[success=1 default=ignore]`.
struct PAMControl: Equatable, Sendable {
  /// The control as it is written in the file.
  let text: String
  /// The actions, by the name of the result.
  private let actions: [String: ControlAction]

  init(_ text: String) {
    self.text = text
    var actions: [String: ControlAction] = [:]
    for pair in ControlPair.all(in: Self.expandingKeyword(text)) {
      actions[pair.result] = ControlAction(named: pair.action)
    }
    self.actions = actions
  }

  var isInclude: Bool {
    text.lowercased() == "include"
  }

  var isSubstack: Bool {
    text.lowercased() == "substack"
  }

  func action(on result: ModuleResult) -> ControlAction {
    if let action = actions[result.rawValue] { return action }
    return actions["default"] ?? .bad
  }

  /// Returns this control's text with a new length for each jump, or nil if no length changes.
  func changingJumps(_ newLength: (Int) -> Int) -> String? {
    let oldPairs = ControlPair.all(in: text)
    let newPairs = oldPairs.map { $0.changingJump(newLength) }
    if newPairs == oldPairs { return nil }
    let words = newPairs.map(\.text)
    return "[" + words.joined(separator: " ") + "]"
  }

  private static func expandingKeyword(_ text: String) -> String {
    switch text.lowercased() {
    case "required": "success=ok ignore=ignore default=bad"
    case "requisite": "success=ok ignore=ignore default=die"
    case "sufficient": "success=done default=ignore"
    case "optional": "success=ok default=ignore"
    default: text
    }
  }
}

/// One `result=action` of a control.
private struct ControlPair: Equatable {
  let result: String
  let action: String

  static func all(in text: String) -> [ControlPair] {
    let words = text.lowercased().split(whereSeparator: isSeparator)
    var rest = words[...]
    var pairs: [ControlPair] = []
    while let result = rest.popFirst(), let action = rest.popFirst() {
      pairs.append(ControlPair(result: String(result), action: String(action)))
    }
    return pairs
  }

  var text: String {
    "\(result)=\(action)"
  }

  func changingJump(_ newLength: (Int) -> Int) -> ControlPair {
    guard let oldLength = Int(action) else { return self }
    let length = newLength(oldLength)
    if length == oldLength { return self }
    // libpam does not allow a jump of zero.
    guard length > 0 else {
      return ControlPair(result: result, action: "ignore")
    }
    return ControlPair(result: result, action: String(length))
  }

  private static func isSeparator(_ character: Character) -> Bool {
    "[]=".contains(character) || character.isWhitespace
  }
}
