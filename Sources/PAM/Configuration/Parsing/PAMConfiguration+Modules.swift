import FingerKeySettings

// Where a configuration uses fingerkey and other modules.
extension PAMConfiguration {
  /// The PAM service through which fingerkey's own service checks a password.
  static let passwordCheckService: String = "fingerkey"

  /// Whether a service that takes a password offers the finger and reports the password, and `passwd` has our line.
  package var hasOurLines: Bool {
    let passwordServices = fingerServices.filter { mode(of: $0) != .fingerOnly }
    guard passwordServices.contains(where: hasOurAuthLines) else { return false }
    return reportsPasswordChanges
  }

  /// Whether PAM has our lines, and no service lacks or bypasses them.
  ///
  /// That changes when a display manager or a second factor is added after setup. On an unusual stack, even a
  /// successful setup leaves such a service, and lists it.
  var isSetupComplete: Bool {
    guard hasOurLines else { return false }
    guard otherFingerprintRules.isEmpty else { return false }
    guard skippedChecks.isEmpty else { return false }
    guard passwordRulesAboveFinger.isEmpty else { return false }
    // Setup does not turn on a stack that takes only the finger.
    return servicesWithoutOurLine.allSatisfy(isFingerOnly)
  }

  /// Whether setup has work left, or something that setup does not correct shuts out a touch or a password.
  var needsAttention: Bool {
    guard isSetupComplete else { return true }
    guard servicesWithoutOurLine.isEmpty else { return true }
    guard encodingFaults.isEmpty else { return true }
    return !servicesIgnoringATouch.isEmpty || !unreachablePasswordRules.isEmpty
  }

  var reportsPasswordChanges: Bool {
    stack(of: "passwd", type: "password").rules.contains(where: \.isFingerkey)
  }

  /// Without this file, the service's password check would run the stack of `other`, where more than a password can
  /// pass.
  package var hasPasswordService: Bool {
    hasFile(Self.passwordCheckService)
  }

  /// The services that have a file of their own and could offer the finger, but do not reach our first line.
  package var servicesWithoutOurLine: [String] {
    installedFingerServices.filter { !stack(of: $0).offersFinger }
  }

  package func isFingerOnly(_ service: String) -> Bool {
    mode(of: service) == .fingerOnly
  }

  /// The services that could offer the finger and have a file of their own. The others are probably not installed.
  var installedFingerServices: [String] {
    fingerServices.filter(hasFile)
  }

  /// The installed services in which a user of the finger types the password. They include the password's stack of
  /// a host that takes the finger in another stack.
  var installedPasswordServices: [String] {
    var services: Set<String> = []
    for service in installedFingerServices {
      services.insert(passwordService(for: service))
    }
    services.formUnion(PAMHost.all.filter { $0.fingerService != nil }.map(\.service))
    services.remove(Self.fallbackService)
    return services.filter(hasFile).sorted()
  }

  /// The service that takes the password where `service` takes the finger.
  ///
  /// For a finger-only service, that is the service which its host runs at the same time: `gdm-password` for
  /// `gdm-fingerprint`, and `kde` for `kde-fingerprint`. It is derived from the name and not from `PAMHost`, so that
  /// unknown hosts work too.
  func passwordService(for service: String) -> String {
    guard mode(of: service) == .fingerOnly else { return service }
    guard hasFile(service) else { return service }

    let host = String(service.prefix { $0 != "-" })
    for candidate in [host + "-password", host] {
      if candidate == service { continue }
      if hasFile(candidate) { return candidate }
    }
    return Self.fallbackService
  }

  /// The `auth` rules in force that name a module. Each rule is listed once.
  package func uses(of module: String) -> [PAMRule] {
    rulesInForce { $0.module == module }
  }

  /// The `auth` rules in force that ask for a finger without fingerkey. Each rule is listed once.
  package var otherFingerprintRules: [PAMRule] {
    rulesInForce(where: \.isOtherFingerprint)
  }

  private func rulesInForce(where isWanted: (PAMRule) -> Bool) -> [PAMRule] {
    var found: [PAMRule] = []
    for name in names {
      for rule in ownStack(of: name).rules where isWanted(rule) {
        if found.contains(rule) { continue }
        found.append(rule)
      }
    }
    return found
  }

  private func hasOurAuthLines(_ service: String) -> Bool {
    let stack = stack(of: service)
    guard stack.offersFinger else { return false }
    return stack.rules.contains { $0.isFingerkey(with: .afterPassword) || $0.isFingerkey(with: .reportPassword) }
  }
}

extension PAMRule {
  func isFingerkey(with argument: FingerkeyArgument) -> Bool {
    isFingerkey && arguments.contains(argument.rawValue)
  }
}
