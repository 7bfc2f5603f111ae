/// One entry of a stack, as a jump counts them.
enum StackEntry: Equatable {
  case rule(PAMRule)
  /// A substack counts as one entry for a jump, and a decision inside it ends only the substack.
  case substack(PAMStack)
}

/// The rules that libpam runs for one service, with every inclusion followed.
struct PAMStack: Equatable {
  let entries: [StackEntry]
  /// Whether rules were left out, because there were too many.
  var isCutShort: Bool = false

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

  /// Whether that line stands above the password modules. Below one of them, most hosts get no finger.
  var offersFingerFirst: Bool {
    rules.prefix { !$0.checksPassword }.contains(where: \.offersFinger)
  }

  /// The modules that check the password, each once.
  var passwordModules: [String] {
    Set(rules.filter(\.checksPassword).map(\.module)).sorted()
  }

  /// Whether the first password module asks for the password itself.
  ///
  /// pam-auth-update may give a password module the argument `use_first_pass` once it is no longer the first line.
  /// That module then never asks, and ours asks only in some services.
  var asksForPassword: Bool {
    guard let passwordRule = rules.first(where: \.checksPassword) else { return false }
    return !passwordRule.arguments.contains("use_first_pass")
  }

  /// This stack as it would be if fingerkey's lines were deleted, and no jump were corrected.
  var withoutFingerkey: PAMStack {
    let remaining = entries.compactMap { entry -> StackEntry? in
      switch entry {
      case .rule(let rule): rule.isFingerkey ? nil : entry
      case .substack(let stack): .substack(stack.withoutFingerkey)
      }
    }
    return PAMStack(entries: remaining, isCutShort: isCutShort)
  }
}
