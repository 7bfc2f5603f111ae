import FingerKeySettings

// Other fingerprint modules, and the stacks that take nothing but a finger.
extension StackFitter {
  /// The configuration in which this file names no other fingerprint module. There is none if nothing has to change.
  ///
  /// The caller keeps the module where it is a second factor or the only check, because others would get in without it.
  func replacementsOfOtherFingerprintModules(in name: String) -> [PAMConfiguration] {
    guard let path = configuration.path(of: name), isEditable(path) else { return [] }
    guard let file = configuration.files[path] else { return [] }
    let rules = configuration.rules(at: path).filter(\.isOtherFingerprint)
    if rules.isEmpty { return [] }

    var result = configuration
    guard servesFingerOnlyService(path) else {
      result.removeRules(at: path, where: \.isOtherFingerprint)
      return [result]
    }
    result.write(file.naming(PAMRule.fingerkey, in: rules), insteadOf: path)
    return [result]
  }

  /// The configuration in which a touch in this service passes the checks of its host's password, and leaves nothing in
  /// pam_faillock's count. It is nil if that is already so.
  func completionOfFingerOnlyStack(of service: String) -> PAMConfiguration? {
    let stack = configuration.stack(of: service)
    guard let fingerLine = stack.rules.first(where: \.offersFinger), isEditable(fingerLine.path) else { return nil }

    let passwordStack = configuration.stack(of: configuration.passwordService(for: service))
    let skipped = configuration.rulesSkipped(in: service).compactMap(\.self)
    var checks = FingerkeyLines.copies(of: skipped, from: passwordStack)

    let countingRule = passwordStack.rules.first { $0.isFaillock("authfail") }
    if let countingRule, configuration.touchLeavesFailure(in: service) {
      checks.append(FingerkeyLines.faillock(like: countingRule, control: "optional", mode: "authsucc"))
    }
    if checks.isEmpty, !stack.countsMissingFingerAsFailure { return nil }

    var result = configuration
    let lines = FingerkeyLines.fingerOnly(checks: checks, then: fingerLine.control.action(on: .success))
    result.replace(fingerLine, with: lines, type: "auth")
    return result
  }

  private func servesFingerOnlyService(_ path: String) -> Bool {
    configuration.installedFingerServices.contains { service in
      guard configuration.mode(of: service) == .fingerOnly else { return false }
      return configuration.stack(of: service).rules.contains { $0.path == path }
    }
  }
}
