import FingerKeyMessages

// Whether a locker may be unlocked from outside after a match, without running its PAM stack.
extension PAMConfiguration {
  /// These modules only prepare the session or slow a failure down. They decide nothing about the user.
  private static let modulesThatDecideNothing: Set<String> = ["pam_env.so", "pam_faildelay.so", "pam_group.so"]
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
    let openRules = stack.rules.filter { !Self.isKnownToPass($0, loginsAreClosed: loginsAreClosed) }
    guard let logins = SimulatedLogin.all(for: openRules) else {
      return LockScreenMessage.stackIsTooLong(service: service)
    }

    // The logins with the fewest failures come first, so the first one that is refused shows the cause.
    for login in logins {
      var touch = login.withMatchingFinger
      touch.failingChecks.insert(SimulatedLogin.passwordCheck)
      if stack.passes(touch) { continue }
      guard let rule = Self.firstFailingRule(among: openRules, in: login) else {
        return LockScreenMessage.fingerIsNotEnough(service: service)
      }
      return LockScreenMessage.stackHasAnotherCheck(service: service, rule: rule.label)
    }
    return nil
  }

  private static func isKnownToPass(_ rule: PAMRule, loginsAreClosed: Bool) -> Bool {
    if modulesThatDecideNothing.contains(rule.module) { return true }
    guard rule.module == noLoginModule else { return false }
    // An argument can name another file.
    guard rule.arguments.isEmpty else { return false }
    return !loginsAreClosed
  }

  private static func firstFailingRule(among rules: [PAMRule], in login: SimulatedLogin) -> PAMRule? {
    rules.first { rule in
      guard let check = SimulatedLogin.check(in: rule) else { return false }
      return login.failingChecks.contains(check)
    }
  }
}
