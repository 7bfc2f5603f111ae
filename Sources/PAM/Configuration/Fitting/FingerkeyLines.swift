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
    if checks.isEmpty, !countsAsSuccess {
      return [line("auth", "[success=\(action.name) conv_err=die default=ignore]", .reportPassword)]
    }
    // `ignore` is what pam_setcred gets when no authentication came before it. On a jump, that would be an error.
    let withoutMatch = checks.isEmpty ? "default=ignore" : "ignore=ignore default=\(checks.count + 1)"
    let fingerLine = line("auth", "[success=ok conv_err=die \(withoutMatch)]", .reportPassword)
    return [fingerLine] + checks + [ifMatched(action)]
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

  private static func ifMatched(_ action: ControlAction) -> String {
    line("auth", "[success=\(action.name) default=ignore]", .ifMatched)
  }

  private static func line(_ type: String, _ control: String, _ argument: FingerkeyArgument?) -> String {
    let moduleWords = [PAMRule.fingerkey, argument?.rawValue].compactMap(\.self)
    return [type, control, moduleWords.joined(separator: " ")].joined(separator: "\t")
  }
}
