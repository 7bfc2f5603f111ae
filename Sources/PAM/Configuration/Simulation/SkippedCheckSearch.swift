/// Looks for circumstances in which a touch gets in although the right password does not, and names their causes.
struct SkippedCheckSearch {
  let touchStack: PAMStack
  let passwordStack: PAMStack

  /// The rules of the password's stack that a touch skips, or nil if there are too many checks to simulate.
  func skippedRules() -> [PAMRule]? {
    let modules = passwordStack.passwordModules
    let singlePasswords = modules.map { Attempt(password: .acceptedBy([$0]), otherFingerprint: nil) }
    let passwords = singlePasswords + [Attempt(password: .acceptedBy(modules), otherFingerprint: nil)]
    // If the stack or its host takes no password at all, the finger is the only way in, and it skips nothing.
    if modules.isEmpty { return [] }
    if touchStack != passwordStack, !onePasses(of: passwords, in: Circumstances()) { return [] }

    guard let gaps = gaps(refusing: passwords) else { return nil }
    var skipped = rules(causing: gaps, refusing: passwords)
    if skipped.isEmpty, !gaps.isEmpty {
      // No single check decides. It may be that the stack refuses everyone.
      let refusingRule = passwordStack.rules.last { $0.module == PAMRule.deny || $0.checksPassword }
      return refusingRule.map { [$0] }
    }

    // A check may also apply only to the users of one password module.
    for password in singlePasswords {
      guard let gaps = self.gaps(refusing: [password]) else { return nil }
      skipped += rules(causing: gaps, refusing: [password]).filter { !$0.selectsPasswordModule }
    }
    return checkRules.filter(skipped.contains)
  }

  private var checkRules: [PAMRule] {
    passwordStack.rules.filter { rule in
      switch rule.role {
      case .check, .otherFingerprint: true
      case .fingerLine, .ifMatched, .password, .fixed: false
      }
    }
  }

  /// The circumstances in which a touch gets in, and none of these passwords does.
  private func gaps(refusing passwords: [Attempt]) -> [Circumstances]? {
    // The user may type the password as well.
    let touch = Attempt(password: .unknown, fingerMatches: true, otherFingerprint: nil)
    return Circumstances().all { circumstances throws(Circumstances.OpenCheck) in
      guard try StackRun(touchStack, touch, in: circumstances).passesByTouch else { return false }
      for password in passwords where try StackRun(passwordStack, password, in: circumstances).passes {
        return false
      }
      return true
    }
  }

  /// A check is a cause if another result of it alone would let a password in.
  private func rules(causing gaps: [Circumstances], refusing passwords: [Attempt]) -> [PAMRule] {
    checkRules.filter { rule in
      gaps.contains { gap in
        guard gap.isSettled(rule.checkName) else { return false }
        return onePasses(of: passwords, in: gap.reversing(rule.checkName))
      }
    }
  }

  private func onePasses(of passwords: [Attempt], in start: Circumstances) -> Bool {
    passwords.contains { password in
      start.allow(whenUnknown: true) { circumstances throws(Circumstances.OpenCheck) in
        try StackRun(passwordStack, password, in: circumstances).passesByPassword
      }
    }
  }
}

extension PAMRule {
  /// Whether the rule sends each kind of user to the right password module.
  fileprivate var selectsPasswordModule: Bool {
    if ["pam_localuser.so", "pam_usertype.so"].contains(module) { return true }
    guard module == "pam_succeed_if.so" else { return false }
    // Any other use of it, such as a required group, decides who may sign in.
    return !control.jumps.isEmpty || arguments.contains("uid")
  }
}
