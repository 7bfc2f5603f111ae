import FingerKeyMessages

// Whether a locker may be unlocked from outside after a match, without running its PAM stack.
extension PAMConfiguration {
  private static let noLoginModule: String = "pam_nologin.so"

  /// Says why a match alone must not unlock the locker of `service`. The result is nil if it may.
  ///
  /// Only libpam can run the other checks of a stack, such as a second factor or pam_faillock. So the stack has to pass
  /// with a matching finger and no password, whatever each of them would answer.
  ///
  /// - Parameters:
  ///   - service: The locker's PAM service.
  ///   - loginsAreClosed: Whether a file exists that makes pam_nologin refuse users.
  package func obstacleToOutsideUnlock(of service: String, loginsAreClosed: Bool) -> Message? {
    guard mode(of: service) != nil else {
      return LockScreenMessage.fingerIsNotOffered(service: service)
    }
    let stack = stack(of: service)
    guard stack.offersFinger else {
      return LockScreenMessage.stackIsNotSetUp(service: service)
    }
    var start = Circumstances()
    if !loginsAreClosed {
      // A rule with an argument can name another file, and is a check of its own.
      start = start.with([.success, .ignore], for: Self.noLoginModule)
    }
    let refusals = start.all { circumstances throws(Circumstances.OpenCheck) in
      try !StackRun(stack, .touch, in: circumstances).passes
    }
    guard let refusals else {
      return LockScreenMessage.stackIsTooLong(service: service)
    }
    if refusals.isEmpty { return nil }

    guard let rule = Self.firstDecidingRule(of: stack, in: refusals, from: start) else {
      return LockScreenMessage.fingerIsNotEnough(service: service)
    }
    return LockScreenMessage.stackHasAnotherCheck(service: service, rule: rule.label)
  }

  /// The first check that, with another result, would turn one of the refusals into an unlock.
  private static func firstDecidingRule(
    of stack: PAMStack,
    in refusals: [Circumstances],
    from start: Circumstances
  ) -> PAMRule? {
    stack.rules.first { rule in
      guard case .check(let name) = rule.role else { return false }
      return refusals.contains { refusal in
        let otherResults = start.results(of: name).subtracting(refusal.results(of: name))
        if otherResults.isEmpty { return false }
        let changed = refusal.with(otherResults, for: name)
        return changed.allow(whenUnknown: false) { circumstances throws(Circumstances.OpenCheck) in
          try StackRun(stack, .touch, in: circumstances).passes
        }
      }
    }
  }
}
