// Whether a touch does too much, or too little, in a configuration.
extension PAMConfiguration {
  /// The second factors and lock-out checks that a touch skips, with the services in which it skips them.
  package var skippedChecks: [SkippedCheck] {
    let services = fingerServices
    var found: [SkippedCheck] = []

    for service in services where hasFile(service) {
      for rule in rulesSkipped(in: service) {
        if let index = found.firstIndex(where: { $0.rule == rule }) {
          found[index].services.append(service)
        } else {
          found.append(SkippedCheck(rule: rule, services: [service]))
        }
      }
    }

    // A service without a file of its own is probably not installed. It runs the stack of `other`, which is named
    // only if no installed service skips the same rule.
    for service in services where !hasFile(service) {
      for rule in rulesSkipped(in: service) {
        if found.contains(where: { $0.rule == rule }) { continue }
        found.append(SkippedCheck(rule: rule, services: [Self.fallbackService]))
      }
    }
    return found
  }

  /// The services that offer the finger, but in which a match never replaces the password.
  package var servicesIgnoringATouch: [String] {
    let installed = fingerServices.filter(hasFile)
    return installed.filter(ignoresTouch)
  }

  private func ignoresTouch(_ service: String) -> Bool {
    let stack = stack(of: service)
    guard stack.offersFinger else { return false }
    // `skippedChecks` reports a stack that is too long to simulate.
    guard let logins = SimulatedLogin.all(for: stack.rules) else { return false }

    for login in logins.map(\.withWrongPassword) {
      // This login needs neither the password nor the finger, so it shows nothing about a touch.
      if stack.passes(login) { continue }
      if stack.passes(login.withMatchingFinger) { return false }
    }
    return true
  }

  /// Finds the rules that can refuse a user with the right password, but not a user with a matching finger.
  ///
  /// - Returns: The rules, or one nil if there are too many checks to simulate.
  private func rulesSkipped(in service: String) -> [PAMRule?] {
    let touchStack = stack(of: service)
    let passwordStack = stack(of: passwordService(for: service))
    guard touchStack.offersFinger else { return [] }

    let allRules = touchStack.rules + passwordStack.rules
    guard let logins = SimulatedLogin.all(for: allRules) else { return [nil] }
    let checks = Self.checksSkipped(by: touchStack, comparedWith: passwordStack, in: logins)

    return passwordStack.rules.filter { rule in
      guard let check = SimulatedLogin.check(in: rule) else { return false }
      return checks.contains(check)
    }
  }

  private static func checksSkipped(
    by touchStack: PAMStack,
    comparedWith passwordStack: PAMStack,
    in logins: [SimulatedLogin]
  ) -> Set<String> {
    let withRightPassword = logins.filter { login in
      !login.failingChecks.contains(SimulatedLogin.passwordCheck)
    }
    // If no password passes, the finger is the only way in, and it skips nothing.
    guard let ordinaryLogin = ordinaryLogin(to: passwordStack, among: withRightPassword) else { return [] }

    // Each cause is a smallest set of checks whose opposite results refuse the password but not the finger.
    var causes: [Set<String>] = []
    for reversedChecks in withRightPassword.map(\.failingChecks) {
      if causes.contains(where: reversedChecks.isSuperset) { continue }
      var login = ordinaryLogin
      login.failingChecks.formSymmetricDifference(reversedChecks)
      if passwordStack.passes(login) { continue }
      if touchStack.passes(login.withMatchingFinger) {
        causes.append(reversedChecks)
      }
    }
    return Set(causes.joined())
  }

  /// The login with the fewest failures that gets in, if possible one that needs the password for that.
  ///
  /// Some checks fail in an ordinary login. A rule that bans a group has to fail for anyone to get in. A rule that
  /// waives the password for some users, as pam_rootok does in su, fails for all others.
  private static func ordinaryLogin(to stack: PAMStack, among logins: [SimulatedLogin]) -> SimulatedLogin? {
    let passing = logins.filter { stack.passes($0) }
    let needingPassword = passing.first { !stack.passes($0.withWrongPassword) }
    return needingPassword ?? passing.first
  }

  /// The service whose checks a touch in `service` must not skip.
  ///
  /// For a finger-only service, that is the password service which its host runs at the same time: `gdm-password`
  /// for `gdm-fingerprint`, and `kde` for `kde-fingerprint`. It is derived from the name and not from `PAMHost`, so
  /// that unknown hosts work too.
  private func passwordService(for service: String) -> String {
    guard mode(of: service) == .fingerOnly else { return service }
    guard hasFile(service) else { return service }

    let host = String(service.prefix { $0 != "-" })
    for candidate in [host + "-password", host] {
      if candidate == service { continue }
      if hasFile(candidate) { return candidate }
    }
    return Self.fallbackService
  }
}
