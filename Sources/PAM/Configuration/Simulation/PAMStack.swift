/// One entry of a stack, as a jump counts them.
enum StackEntry: Equatable {
  case rule(PAMRule)
  /// A substack counts as one entry for a jump, and a decision inside it ends only the substack.
  case substack(PAMStack)
}

/// The rules that libpam runs for one service, with every inclusion followed.
struct PAMStack: Equatable {
  /// What the rules that have run so far add up to.
  private enum StackStatus {
    case undecided
    case passing
    case failing
  }

  let entries: [StackEntry]

  /// Every rule in order, including those of substacks.
  var rules: [PAMRule] {
    entries.flatMap { entry -> [PAMRule] in
      switch entry {
      case .rule(let rule): [rule]
      case .substack(let stack): stack.rules
      }
    }
  }

  /// Whether the stack contains fingerkey's first line.
  var offersFinger: Bool {
    rules.contains(where: \.offersFinger)
  }

  var usesFprintd: Bool {
    rules.contains(where: \.isFprintd)
  }

  /// Whether the first password module asks for the password itself.
  ///
  /// pam-auth-update may give a password module the argument `use_first_pass` once it is no longer the first line.
  /// That module then never asks, and ours asks only in some services.
  var asksForPassword: Bool {
    let passwordRule = rules.first { SimulatedLogin.check(in: $0) == SimulatedLogin.passwordCheck }
    guard let passwordRule else { return false }
    return !passwordRule.arguments.contains("use_first_pass")
  }

  /// Whether libpam would let the user in during this login.
  func passes(_ login: SimulatedLogin) -> Bool {
    passes(login.result)
  }

  /// Whether libpam would let the user in if the modules gave these results.
  func passes(_ resultOfRule: (PAMRule) -> ModuleResult) -> Bool {
    run(from: .undecided, resultOfRule) == .passing
  }

  private func run(
    from initialStatus: StackStatus,
    _ resultOfRule: (PAMRule) -> ModuleResult
  ) -> StackStatus {
    var status = initialStatus
    var rest = entries[...]
    while let entry = rest.popFirst() {
      switch entry {
      case .substack(let stack):
        status = stack.run(from: status, resultOfRule)

      case .rule(let rule):
        let result = resultOfRule(rule)
        switch rule.control.action(on: result) {
        case .ignore:
          continue
        case .reset:
          status = initialStatus
        case .bad:
          status = .failing
        case .die:
          return .failing
        case .ok:
          status = Self.combine(status, with: result)
        case .done:
          status = Self.combine(status, with: result)
          if status == .passing { return .passing }
        case .jump(let length):
          // A jump beyond the end makes the stack fail.
          guard length <= rest.count else { return .failing }
          rest = rest.dropFirst(length)
        }
      }
    }
    return status
  }

  /// The actions `ok` and `done` adopt the module's result, but never override an earlier failure.
  private static func combine(_ status: StackStatus, with result: ModuleResult) -> StackStatus {
    if status == .failing { return .failing }
    if result == .success { return .passing }
    return .failing
  }
}
