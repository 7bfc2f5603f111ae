/// One imagined sign-in: which checks fail, and whether a finger matches.
///
/// Stacks are judged by running every such trial through them, so no list of second-factor modules is needed.
struct SimulatedLogin {
  /// The name that all modules share which only test the account password.
  static let password: String = "password"
  private static let passwordModules: Set<String> = [
    "pam_unix.so", "pam_sss.so", "pam_systemd_home.so", "pam_ldap.so", "pam_krb5.so", "pam_winbind.so",
    "pam_ccreds.so", "pam_extrausers.so",
  ]
  /// Each further check doubles the trials. Real stacks have fewer than ten.
  static let mostChecks: Int = 14

  var failing: Set<String>
  var matches: Bool = false

  /// Every way in which the checks of these rules can come out, fewest failures first. Nil if there are too many.
  static func all(for rules: [PAMRule]) -> [SimulatedLogin]? {
    let checks = Set(rules.compactMap(check(in:))).sorted()
    guard checks.count <= mostChecks else { return nil }
    return (0..<1 << checks.count).sorted { $0.nonzeroBitCount < $1.nonzeroBitCount }.map { (bits: Int) in
      SimulatedLogin(failing: Set(checks.indices.filter { bits >> $0 & 1 == 1 }.map { checks[$0] }))
    }
  }

  /// Rules with the same check fail together. Nil for a rule whose answer is known.
  static func check(in rule: PAMRule) -> String? {
    if passwordModules.contains(rule.module) { return password }
    if [PAMRule.fingerkey, PAMRule.fprintd, "pam_permit.so", "pam_deny.so"].contains(rule.module) { return nil }
    if rule.module == "pam_faillock.so" { return rule.arguments.contains("authfail") ? nil : rule.module }
    return ([rule.module] + rule.arguments).joined(separator: " ")
  }

  func answer(of rule: PAMRule) -> Control.Answer {
    if let check = Self.check(in: rule) { return failing.contains(check) ? .failure : .success }
    return switch rule.module {
    case PAMRule.fingerkey: !rule.offersFinger ? .ignore : matches ? .success : .unavailable
    case PAMRule.fprintd: .unavailable
    case "pam_permit.so": .success
    default: .failure
    }
  }
}
