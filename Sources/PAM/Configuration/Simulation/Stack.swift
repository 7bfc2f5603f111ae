/// The rules that libpam runs for one service, with every inclusion followed.
struct Stack: Equatable {
  enum Step: Equatable {
    case rule(PAMRule)
    /// Counts as one step for a jump, and a decision inside it ends only itself.
    case substack(Stack)
  }

  private enum Verdict { case open, passing, failing }

  let steps: [Step]

  var rules: [PAMRule] {
    steps.flatMap { step -> [PAMRule] in
      switch step {
      case .rule(let rule): [rule]
      case .substack(let stack): stack.rules
      }
    }
  }

  /// pam-auth-update tells a password module not to ask once it is no longer the first line, and ours asks only in
  /// some services.
  var asksForPassword: Bool {
    rules.first { SimulatedLogin.check(in: $0) == SimulatedLogin.password }?.arguments.contains("use_first_pass")
      == false
  }

  /// Whether libpam would let the user in if the modules gave these answers.
  func passes(_ answer: (PAMRule) -> Control.Answer) -> Bool { run(from: .open, answer) == .passing }

  private func run(from start: Verdict, _ answer: (PAMRule) -> Control.Answer) -> Verdict {
    var verdict = start
    var rest = steps[...]
    while let step = rest.popFirst() {
      switch step {
      case .substack(let stack): verdict = stack.run(from: verdict, answer)
      case .rule(let rule):
        let given = answer(rule)
        let action = rule.control.action(on: given)
        switch action {
        case .ignore: break
        case .reset: verdict = start
        case .bad: verdict = .failing
        case .die: return .failing
        case .ok, .done:
          if verdict != .failing { verdict = given == .success ? .passing : .failing }
          if action == .done, verdict == .passing { return verdict }
        case .jump(let count):
          guard count <= rest.count else { return .failing }
          rest = rest.dropFirst(count)
        }
      }
    }
    return verdict
  }
}
