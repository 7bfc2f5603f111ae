/// One imagined sign-in: which checks fail, and whether a finger matches.
///
/// A "check" is a module that can either pass or fail. A stack is judged by running every possible login through it,
/// so no list of second-factor modules is needed.
struct SimulatedLogin {
  /// The one check of all modules that only test the account password.
  static let passwordCheck: String = "password"
  /// Each further check doubles the number of logins. Real stacks have fewer than ten checks.
  static let maximumChecks: Int = 14

  private static let passwordModules: Set<String> = [
    "pam_unix.so",
    "pam_sss.so",
    "pam_systemd_home.so",
    "pam_ldap.so",
    "pam_krb5.so",
    "pam_winbind.so",
    "pam_ccreds.so",
    "pam_extrausers.so",
  ]

  var failingChecks: Set<String>
  var fingerMatches: Bool = false

  /// Lists every combination of passing and failing checks in these rules, without a matching finger.
  ///
  /// - Returns: The logins, with the fewest failures first, or nil if there are too many checks.
  static func all(for rules: [PAMRule]) -> [SimulatedLogin]? {
    let checks = Set(rules.compactMap(check(in:))).sorted()
    guard checks.count <= maximumChecks else { return nil }

    // Each combination is a number, with one bit for each check that fails.
    let combinationCount = 1 << checks.count
    var combinations = Array(0..<combinationCount)
    combinations.sort { $0.nonzeroBitCount < $1.nonzeroBitCount }

    return combinations.map { bits in
      var failing: Set<String> = []
      for (position, check) in checks.enumerated() {
        let bit = 1 << position
        if bits & bit != 0 { failing.insert(check) }
      }
      return SimulatedLogin(failingChecks: failing)
    }
  }

  /// Names the check that a rule makes. Rules with the same check fail together.
  ///
  /// - Returns: The name, or nil for a rule whose result is known in advance.
  static func check(in rule: PAMRule) -> String? {
    let module = rule.module
    if passwordModules.contains(module) { return passwordCheck }

    switch module {
    case PAMRule.fingerkey, PAMRule.fprintd, PAMRule.permit, PAMRule.deny:
      return nil
    case PAMRule.faillock:
      // This rule only records a failure, and always fails.
      if rule.arguments.contains("authfail") { return nil }
      return module
    default:
      let words = [module] + rule.arguments
      return words.joined(separator: " ")
    }
  }

  /// The same login with a matching finger.
  var withMatchingFinger: SimulatedLogin {
    SimulatedLogin(failingChecks: failingChecks, fingerMatches: true)
  }

  /// The same login with a wrong password.
  var withWrongPassword: SimulatedLogin {
    SimulatedLogin(failingChecks: failingChecks.union([Self.passwordCheck]), fingerMatches: fingerMatches)
  }

  /// What the rule's module returns during this login.
  func result(of rule: PAMRule) -> ModuleResult {
    if let check = Self.check(in: rule) {
      if failingChecks.contains(check) { return .failure }
      return .success
    }

    switch rule.module {
    case PAMRule.fingerkey:
      guard rule.offersFinger else { return .ignore }
      if fingerMatches { return .success }
      return .unavailable
    case PAMRule.fprintd:
      return .unavailable
    case PAMRule.permit:
      return .success
    default:
      return .failure
    }
  }
}
