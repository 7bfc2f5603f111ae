/// The lines that setup writes where it edits a file itself.
enum FingerkeyLines {
  static let passwordChange: String = line("password", "optional", .beforeChange)

  /// The finger line of a stack in which the password follows.
  ///
  /// - Parameters:
  ///   - checks: Rules that must run after a match, because the touch skips their originals.
  ///   - action: What happens after a match and those rules. A jump counts from the end of these lines.
  ///   - countsAsSuccess: Whether the match must count as a success too, which a jump alone does not do.
  static func beforePassword(checks: [String], then action: ControlAction, countsAsSuccess: Bool) -> [String] {
    if checks.isEmpty {
      return countsAsSuccess ? [fingerLine(.ok), ifMatched(action)] : [fingerLine(action)]
    }
    let afterMatch = (countsAsSuccess ? [ifMatched(.ok)] : []) + checks + [ifMatched(action)]
    // Our own module must never jump on a failure. In pam_setcred, libpam counts the result of a rule that jumps, so a
    // missing module would refuse the right password. Only Debian's libpam does not.
    let withoutMatch = ["auth", "[default=\(afterMatch.count)]", PAMRule.permit].joined(separator: "\t")
    return [fingerLine(.jump(1)), withoutMatch] + afterMatch
  }

  /// The lines of a finger-only stack. Without a match it ends at once, so that no rule below counts a failure.
  static func fingerOnly(checks: [String], then action: ControlAction) -> [String] {
    let lines = [line("auth", "requisite", nil)] + checks
    if action == .ok { return lines }
    return lines + [ifMatched(action)]
  }

  /// Copies some rules of a stack. A jump between them still lands on the same rule.
  static func copies(of rules: [PAMRule], from stack: PAMStack) -> [String] {
    let allRules = stack.rules
    return rules.map { rule in
      // After a match it is too late for `preauth` to keep the question from being asked, but it still refuses.
      if rule.module == PAMRule.faillock { return faillock(like: rule, control: "requisite", mode: "preauth") }
      let rulesBelow = allRules.drop { $0 != rule }.dropFirst()
      let control = rule.control.changingJumps { length in
        rulesBelow.prefix(length).count(where: rules.contains)
      }
      return rule.text(withControl: control ?? rule.control.text)
    }
  }

  /// A rule for pam_faillock with the same settings as another one.
  static func faillock(like rule: PAMRule, control: String, mode: String) -> String {
    let settings = rule.arguments.filter { !["preauth", "authfail", "authsucc"].contains($0) }
    return ["auth", control, ([rule.target, mode] + settings).joined(separator: " ")].joined(separator: "\t")
  }

  private static func fingerLine(_ action: ControlAction) -> String {
    line("auth", "[success=\(action.name) conv_err=die default=ignore]", .reportPassword)
  }

  private static func ifMatched(_ action: ControlAction) -> String {
    line("auth", "[success=\(action.name) default=ignore]", .ifMatched)
  }

  private static func line(_ type: String, _ control: String, _ argument: FingerkeyArgument?) -> String {
    let moduleWords = [PAMRule.fingerkey, argument?.rawValue].compactMap(\.self)
    return [type, control, moduleWords.joined(separator: " ")].joined(separator: "\t")
  }
}
