// Services in which a touch or a password does not lead in, although it looks as if it should.
extension PAMConfiguration {
  /// The services that offer the finger, but in which a match never replaces the password.
  package var servicesIgnoringATouch: [String] {
    installedFingerServices.filter { service in
      let stack = stack(of: service)
      return stack.offersFinger && !stack.opensByTouch
    }
  }

  /// The password rules that stand above fingerkey's line in a service. They ask first, and no finger is offered.
  package var passwordRulesAboveFinger: [RuleFinding] {
    RuleFinding.all(in: installedFingerServices) { service in
      // In this mode the finger follows an empty password, whichever module has asked for it.
      if mode(of: service) == .emptyPassword { return [] }
      let stack = stack(of: service)
      guard stack.offersFinger, !stack.offersFingerFirst else { return [] }
      return Array(stack.rules.filter(\.checksPassword).prefix(1))
    }
  }

  /// The password rules that no user reaches, because a jump was not corrected for one of fingerkey's lines.
  package var unreachablePasswordRules: [RuleFinding] {
    RuleFinding.all(in: installedPasswordServices) { service in
      let stack = stack(of: service)
      let earlierStack = stack.withoutFingerkey
      return stack.rules.filter { rule in
        guard rule.checksPassword else { return false }
        if stack.opens(withPasswordOf: rule.module) { return false }
        return earlierStack.opens(withPasswordOf: rule.module)
      }
    }
  }

  /// The services that want the password and pam_fprintd's finger, and in which a second touch replaces the password.
  var servicesWhereTouchesReplaceBothFactors: [String] {
    installedFingerServices.filter { service in
      let stack = stack(of: service)
      return stack.offersFinger && stack.needsOtherFingerprintWithPassword
    }
  }

  /// Whether a user can get into a service by a touch, under fingerkey's rules.
  func takesFinger(_ service: String) -> Bool {
    guard let mode = mode(of: service) else { return false }
    let stack = stack(of: service)
    guard mode == .emptyPassword || stack.offersFingerFirst else { return false }
    return stack.opensByTouch
  }
}
