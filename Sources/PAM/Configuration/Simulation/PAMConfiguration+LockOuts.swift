import FingerKeySettings

// Whether lock-outs end when they should, and begin only when they should.
extension PAMConfiguration {
  /// The services that offer the finger, but in which a correct password does not end fingerkey's lock-out.
  package var servicesKeepingLockOut: [String] {
    installedPasswordServices.filter { service in
      let stack = stack(of: service)
      return stack.offersFinger && !stack.reportsEveryPassword
    }
  }

  /// The finger-only services whose use adds to pam_faillock's count of wrong passwords.
  package var servicesFillingFaillock: [String] {
    installedFingerServices.filter { service in
      guard mode(of: service) == .fingerOnly else { return false }
      let stack = stack(of: service)
      guard stack.offersFinger else { return false }
      return stack.countsMissingFingerAsFailure || touchLeavesFailure(in: service)
    }
  }

  /// Whether a touch in a finger-only service leaves a failure in pam_faillock's count.
  ///
  /// After a match, the host breaks off the question of its password's stack. That can count as a wrong password.
  func touchLeavesFailure(in service: String) -> Bool {
    let passwordStack = stack(of: passwordService(for: service))
    guard passwordStack.rules.contains(where: { $0.isFaillock("authfail") }) else { return false }

    let touchStack = stack(of: service)
    return Circumstances().allow(whenUnknown: false) { circumstances throws(Circumstances.OpenCheck) in
      let run = try StackRun(touchStack, .touch, in: circumstances)
      return run.passesByTouch && !run.rules.contains { $0.isFaillock("authsucc") }
    }
  }
}

extension PAMStack {
  /// Whether fingerkey's service gets to see each password that opens the stack.
  var reportsEveryPassword: Bool {
    passwordModules.allSatisfy { module in
      let attempt = Attempt(password: .acceptedBy([module]))
      let hasUnreported = Circumstances().allow(whenUnknown: false) { circumstances throws(Circumstances.OpenCheck) in
        let run = try StackRun(self, attempt, in: circumstances)
        return run.passesByPassword && !run.reportsPassword
      }
      return !hasUnreported
    }
  }

  /// Whether pam_faillock records a failure when fingerkey's line ends without a match, as it does at every lock screen
  /// of a user who has not enabled the finger.
  var countsMissingFingerAsFailure: Bool {
    Circumstances().allow(whenUnknown: false) { circumstances throws(Circumstances.OpenCheck) in
      let run = try StackRun(self, Attempt(password: .wrong), in: circumstances)
      return run.rules.drop { !$0.offersFinger }.contains { $0.isFaillock("authfail") }
    }
  }
}

extension StackRun {
  fileprivate var reportsPassword: Bool {
    if rules.contains(where: { $0.isFingerkey(with: .reportPassword) }) { return true }
    let rulesAfterPassword = rules.drop { !acceptsPassword($0) }
    return rulesAfterPassword.contains { $0.isFingerkey(with: .afterPassword) }
  }
}
