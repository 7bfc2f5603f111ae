/// The part of a rule that says what libpam does with the module's result.
///
/// Examples are `required` and `[success=1 default=ignore]`.
struct PAMControl: Equatable, Sendable {
  /// One action, and the results that lead to it.
  struct Branch: Equatable, Sendable {
    let results: ModuleResults
    let action: ControlAction
  }

  /// The control as it is written in the file.
  let text: String
  /// Each result is in exactly one branch.
  let branches: [Branch]

  init(_ text: String) {
    self.text = text
    let pairs = ControlPair.all(in: Self.expandingKeyword(text))
    // After a syntax error, libpam takes every result as a failure.
    branches = Self.branches(of: pairs) ?? [Branch(results: .all, action: .bad)]
  }

  var isInclude: Bool {
    text.lowercased() == "include"
  }

  var isSubstack: Bool {
    text.lowercased() == "substack"
  }

  func action(on result: ModuleResults) -> ControlAction {
    branches.first { $0.results.contains(result) }?.action ?? .bad
  }

  /// The length of each jump.
  var jumps: [Int] {
    branches.compactMap { branch in
      guard case .jump(let length) = branch.action else { return nil }
      return length
    }
  }

  /// Returns this control's text with a new length for each jump, or nil if no length changes.
  func changingJumps(_ newLength: (Int) -> Int) -> String? {
    if jumps.isEmpty { return nil }
    let oldPairs = ControlPair.all(in: text)
    let newPairs = oldPairs.map { $0.changingJump(newLength) }
    if newPairs == oldPairs { return nil }
    let words = newPairs.map(\.text)
    return "[" + words.joined(separator: " ") + "]"
  }

  /// A later pair replaces an earlier one, but `default` only applies to the results that have no action yet.
  private static func branches(of pairs: [ControlPair]) -> [Branch]? {
    var branches: [Branch] = []
    var remaining = ModuleResults.all
    for pair in pairs + [ControlPair(result: "default", action: "bad")] {
      guard let action = ControlAction(named: pair.action) else { return nil }
      var results = remaining
      if pair.result != "default" {
        results = ModuleResults(named: pair.result)
        if results.isEmpty { return nil }
      }
      branches = branches.map { Branch(results: $0.results.subtracting(results), action: $0.action) }
      branches.append(Branch(results: results, action: action))
      remaining.subtract(results)
    }
    return branches.filter { !$0.results.isEmpty }
  }

  private static func expandingKeyword(_ text: String) -> String {
    switch text.lowercased() {
    case "required": "success=ok new_authtok_reqd=ok ignore=ignore default=bad"
    case "requisite": "success=ok new_authtok_reqd=ok ignore=ignore default=die"
    case "sufficient": "success=done new_authtok_reqd=done default=ignore"
    case "optional": "success=ok new_authtok_reqd=ok default=ignore"
    default: text
    }
  }
}

/// One `result=action` of a control.
private struct ControlPair: Equatable {
  let result: String
  let action: String

  static func all(in text: String) -> [ControlPair] {
    let words = text.split(whereSeparator: isSeparator)
    var rest = words[...]
    var pairs: [ControlPair] = []
    while let result = rest.popFirst() {
      let action = rest.popFirst() ?? ""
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
