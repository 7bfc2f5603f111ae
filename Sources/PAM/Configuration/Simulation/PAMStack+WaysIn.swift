// Which ways lead through a stack.
extension PAMStack {
  /// Whether a match on fingerkey's line can replace the password.
  var opensByTouch: Bool {
    opens(by: .touch)
  }

  /// Whether a match in another fingerprint module can replace the password.
  var opensByOtherFingerprint: Bool {
    opens(by: Attempt(password: .wrong, otherFingerprint: .success))
  }

  /// Whether the password opens the stack only together with a match in another fingerprint module.
  var needsOtherFingerprintWithPassword: Bool {
    guard rules.contains(where: \.isOtherFingerprint) else { return false }
    guard passwordOpens(afterOtherFingerprint: .success) else { return false }
    if !passwordOpens(afterOtherFingerprint: .unavailable) { return true }
    // The stack may need the finger only from those who have enrolled one.
    return !passwordOpens(afterOtherFingerprint: .failure) && !opensByOtherFingerprint
  }

  /// Whether a password that only this module accepts can open the stack.
  func opens(withPasswordOf module: String) -> Bool {
    opens(withPassword: Attempt(password: .acceptedBy([module])))
  }

  private func passwordOpens(afterOtherFingerprint result: ModuleResults) -> Bool {
    opens(withPassword: Attempt(password: .acceptedBy(passwordModules), otherFingerprint: result))
  }

  private func opens(withPassword attempt: Attempt) -> Bool {
    Circumstances().allow(whenUnknown: true) { circumstances throws(Circumstances.OpenCheck) in
      try StackRun(self, attempt, in: circumstances).passesByPassword
    }
  }

  private func opens(by attempt: Attempt) -> Bool {
    // `skippedChecks` reports a stack that is too long to simulate.
    Circumstances().allow(whenUnknown: true) { circumstances throws(Circumstances.OpenCheck) in
      // A user who needs neither the password nor the finger shows nothing about a touch.
      if try StackRun(self, Attempt(password: .wrong), in: circumstances).passes { return false }
      return try StackRun(self, attempt, in: circumstances).passes
    }
  }
}
