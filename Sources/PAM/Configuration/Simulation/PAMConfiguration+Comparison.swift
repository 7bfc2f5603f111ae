// Whether a change to a configuration affects more than the finger.
extension PAMConfiguration {
  /// The first service that could decide a sign-in without a touch differently than it does in `earlier`.
  ///
  /// Both directions count: letting in someone who was refused, and refusing someone who was let in.
  package func serviceWithChangedSignIn(since earlier: PAMConfiguration, type: String = "auth") -> String? {
    servicesToCompare.first { service in
      let oldStack = earlier.stack(of: service, type: type)
      let newStack = stack(of: service, type: type)
      return Self.mayDecideDifferently(oldStack, newStack)
    }
  }

  /// The first service whose account or session rules differ from those in `earlier`.
  ///
  /// The rules of fingerprint modules are not compared.
  func serviceWithChangedAccountRules(since earlier: PAMConfiguration) -> String? {
    servicesToCompare.first { service in
      earlier.accountRuleWords(of: service) != accountRuleWords(of: service)
    }
  }

  /// The programs come first, so that a message names one of them rather than a file that they include.
  private var servicesToCompare: [String] {
    let programs = signInServices
    return programs + names.filter { !programs.contains($0) }
  }

  private static func mayDecideDifferently(_ oldStack: PAMStack, _ newStack: PAMStack) -> Bool {
    if oldStack == newStack { return false }
    // Nothing would ask for the password any more.
    if oldStack.asksForPassword, !newStack.asksForPassword { return true }
    if oldStack.needsOtherFingerprintWithPassword, !newStack.needsOtherFingerprintWithPassword { return true }
    // Stacks that are too long to simulate count as different.
    return Circumstances().allow(whenUnknown: true) { circumstances throws(Circumstances.OpenCheck) in
      let oldRun = try StackRun(oldStack, .withoutFinger, in: circumstances)
      let newRun = try StackRun(newStack, .withoutFinger, in: circumstances)
      return oldRun.passes != newRun.passes
    }
  }

  /// The words of each account and session rule, without its place in a file.
  private func accountRuleWords(of service: String) -> [[String]] {
    var words: [[String]] = []
    for type in ["account", "session"] {
      for rule in stack(of: service, type: type).rules {
        if rule.isFingerkey || rule.isOtherFingerprint { continue }
        words.append([rule.control.text, rule.target] + rule.arguments)
      }
    }
    return words
  }
}
