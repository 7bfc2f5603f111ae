// Where a configuration uses fingerkey and other modules.
extension PAMConfiguration {
  /// The PAM service through which fingerkey's own service checks a password.
  static let passwordCheckService: String = "fingerkey"

  /// Whether a service that takes a password has both of our `auth` lines, and `passwd` has our `password` line.
  package var hasOurLines: Bool {
    let passwordServices = fingerServices.filter { mode(of: $0) != .fingerOnly }
    guard passwordServices.contains(where: hasBothAuthLines) else { return false }
    let passwordRules = stack(of: "passwd", type: "password").rules
    return passwordRules.contains(where: \.isFingerkey)
  }

  /// Without this file, the service's password check would run the stack of `other`, where more than a password can
  /// pass.
  package var hasPasswordService: Bool {
    hasFile(Self.passwordCheckService)
  }

  /// The services that have a file of their own and could offer the finger, but do not reach our first line.
  package var servicesWithoutOurLine: [String] {
    fingerServices.filter { service in
      guard hasFile(service) else { return false }
      return !stack(of: service).offersFinger
    }
  }

  /// The `auth` rules in force that name a module. Each rule is listed once.
  package func uses(of module: String) -> [PAMRule] {
    var found: [PAMRule] = []
    for name in names {
      for rule in stack(of: name).rules where rule.module == module {
        if found.contains(rule) { continue }
        found.append(rule)
      }
    }
    return found
  }

  private func hasBothAuthLines(_ service: String) -> Bool {
    let ourRules = stack(of: service).rules.filter(\.isFingerkey)
    let hasFirstLine = ourRules.contains { $0.offersFinger }
    let hasSecondLine = ourRules.contains { !$0.offersFinger }
    return hasFirstLine && hasSecondLine
  }
}
