/// One run of a stack, as libpam's dispatcher makes it.
struct StackRun {
  /// What the rules that have run so far add up to.
  private enum StackStatus: Equatable {
    case undecided
    case passing
    /// A result other than success has had the action `ok`. The stack fails, but `done` still ends it.
    case acceptedError
    case failing
  }

  /// What one result of a rule does to the run.
  private struct Effect: Equatable {
    var status: StackStatus
    var endsStack: Bool = false
    var entriesToSkip: Int = 0
  }

  /// Whether libpam lets the user in.
  private(set) var passes: Bool = false
  /// The rules that have run, in order.
  private(set) var rules: [PAMRule] = []
  private let attempt: Attempt
  private let circumstances: Circumstances

  /// Runs the stack. It throws if the run depends on a check that is still open.
  init(_ stack: PAMStack, _ attempt: Attempt, in circumstances: Circumstances) throws(Circumstances.OpenCheck) {
    self.attempt = attempt
    self.circumstances = circumstances
    let status = try run(stack, from: .undecided)
    passes = status == .passing && !stack.isCutShort
  }

  /// Whether the user got in, and fingerkey's finger line has had a match on the way.
  var passesByTouch: Bool {
    passes && hasMatched
  }

  /// Whether the user got in, and a module has accepted the password on the way.
  var passesByPassword: Bool {
    passes && rules.contains(where: acceptsPassword)
  }

  /// Whether this rule has accepted the password, if it has run.
  func acceptsPassword(_ rule: PAMRule) -> Bool {
    rule.checksPassword && results(of: rule) == .success
  }

  private var hasMatched: Bool {
    attempt.fingerMatches && rules.contains(where: \.offersFinger)
  }

  private mutating func run(
    _ stack: PAMStack,
    from initialStatus: StackStatus
  ) throws(Circumstances.OpenCheck) -> StackStatus {
    var status = initialStatus
    var rest = stack.entries[...]
    while let entry = rest.popFirst() {
      switch entry {
      case .substack(let substack):
        status = try run(substack, from: status)

      case .rule(let rule):
        rules.append(rule)
        let effect = try effect(of: rule, on: status, initialStatus: initialStatus)
        status = effect.status
        if effect.endsStack { return status }
        // A jump beyond the end makes the stack fail.
        guard effect.entriesToSkip <= rest.count else { return .failing }
        rest = rest.dropFirst(effect.entriesToSkip)
      }
    }
    return status
  }

  /// The effect that all the possible results of a rule share.
  private func effect(
    of rule: PAMRule,
    on status: StackStatus,
    initialStatus: StackStatus
  ) throws(Circumstances.OpenCheck) -> Effect {
    let possible = results(of: rule)
    var effects: [Effect] = []
    var groups: [ModuleResults] = []
    for branch in rule.control.branches {
      let inBranch = branch.results.intersection(possible)
      for results in [inBranch.intersection(.success), inBranch.subtracting(.success)] where !results.isEmpty {
        let effect = Self.effect(of: branch.action, isSuccess: results == .success, on: status, initialStatus)
        if let index = effects.firstIndex(of: effect) {
          groups[index].formUnion(results)
        } else {
          effects.append(effect)
          groups.append(results)
        }
      }
    }
    guard let onlyEffect = effects.first, effects.count == 1 else {
      throw Circumstances.OpenCheck(name: rule.checkName, groups: groups)
    }
    return onlyEffect
  }

  private static func effect(
    of action: ControlAction,
    isSuccess: Bool,
    on status: StackStatus,
    _ initialStatus: StackStatus
  ) -> Effect {
    switch action {
    case .ignore:
      return Effect(status: status)
    case .reset:
      return Effect(status: initialStatus)
    case .bad:
      return Effect(status: .failing)
    case .die:
      return Effect(status: .failing, endsStack: true)
    case .jump(let length):
      return Effect(status: status, entriesToSkip: length)
    case .ok, .done:
      // These actions adopt the module's result, but never override an earlier failure.
      if status == .failing { return Effect(status: .failing) }
      let passes = isSuccess && status != .acceptedError
      return Effect(status: passes ? .passing : .acceptedError, endsStack: action == .done)
    }
  }

  /// What the rule's module may return during this run.
  private func results(of rule: PAMRule) -> ModuleResults {
    switch rule.role {
    case .fixed(let result):
      return result
    case .fingerLine, .ifMatched:
      return hasMatched ? .success : .unavailable
    case .otherFingerprint:
      return attempt.otherFingerprint ?? circumstances.results(of: rule.checkName)
    case .check(let name):
      return circumstances.results(of: name)
    case .password:
      switch attempt.password {
      case .unknown: return circumstances.results(of: rule.checkName)
      case .wrong: return .failure
      case .acceptedBy(let modules): return modules.contains(rule.module) ? .success : .unknownUser
      }
    }
  }
}

extension PAMRule {
  /// The name under which `Circumstances` holds the rule's result.
  var checkName: String {
    guard case .check(let name) = role else { return module }
    return name
  }
}
