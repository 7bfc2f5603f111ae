import FingerKeyCore

/// The arguments of fingerkey's lines, as pam_fingerkey(8) describes them.
enum FingerkeyArgument: String, CaseIterable {
  case afterPassword = "after-password"
  case reportPassword = "report-password"
  case ifMatched = "if-matched"
  case beforeChange = "before-change"
}

/// What a rule does in an `auth` stack, as far as the simulation has to know.
enum RuleRole: Equatable, Sendable {
  /// fingerkey's line that offers the finger.
  case fingerLine
  /// fingerkey's line that succeeds if the finger line has.
  case ifMatched
  /// pam_fprintd, or another module that asks for a finger without fingerkey.
  case otherFingerprint
  /// A module that checks the account password.
  case password
  /// A rule whose result is known in advance.
  case fixed(ModuleResults)
  /// Any other rule. It may return any result, so no list of second-factor modules is needed. Rules with the same
  /// name of a check return the same result.
  case check(String)

  /// The modules that check the account password, each for one source of accounts.
  static let passwordModules: Set<String> = [
    "pam_unix.so",
    "pam_unix2.so",
    "pam_unix_ng.so",
    "pam_tcb.so",
    "pam_extrausers.so",
    "pam_systemd_home.so",
    "pam_sss.so",
    "pam_ldap.so",
    "pam_krb5.so",
    "pam_winbind.so",
    "pam_ccreds.so",
    "pam_lsass.so",
    "pam_kanidm.so",
    "pam_himmelblau.so",
  ]

  /// With one of these arguments, a password module checks a smart card or a one-time code, or only keeps its cache.
  private static let argumentsForOtherWork: Set<String> = [
    "try_cert_auth", "require_cert_auth", "use_pkinit", "use_2fa", "action=store", "action=update",
  ]
  private static let faillockArgumentsForSameLock: Set<String> = [
    "preauth", "authsucc", "silent", "audit", "nodelay", "no_log_info",
  ]
  /// These modules only prepare the session or slow a failure down.
  private static let modulesThatDecideNothing: Set<String> = ["pam_env.so", "pam_faildelay.so", "pam_group.so"]
  /// These modules run a program that their arguments name.
  private static let scriptModules: Set<String> = ["pam_exec.so", "pam_python.so", "pam_python3.so"]

  init(module: String, arguments: [String]) {
    if module == PAMRule.fingerkey {
      self.init(fingerkeyArguments: arguments)
    } else if Self.namesFingerprintModule(module, arguments: arguments) {
      self = .otherFingerprint
    } else if Self.passwordModules.contains(module), Self.argumentsForOtherWork.isDisjoint(with: arguments) {
      self = .password
    } else if let result = Self.fixedResult(of: module, arguments: arguments) {
      self = .fixed(result)
    } else if module == PAMRule.faillock {
      // `preauth` and `authsucc` both refuse a locked account. With other limits or another folder, it is another lock.
      let settings = arguments.filter { !Self.faillockArgumentsForSameLock.contains($0) }
      self = .check(([module] + settings.sorted()).joined(separator: " "))
    } else {
      self = .check(([module] + arguments).joined(separator: " "))
    }
  }

  private init(fingerkeyArguments arguments: [String]) {
    if arguments.contains(FingerkeyArgument.afterPassword.rawValue) {
      self = .fixed(.ignore)
    } else if arguments.contains(FingerkeyArgument.ifMatched.rawValue) {
      self = .ifMatched
    } else {
      self = .fingerLine
    }
  }

  /// Other forks of pam_fprintd are found by their content; see `Installation.fingerprintModules`.
  private static func namesFingerprintModule(_ module: String, arguments: [String]) -> Bool {
    if module.containsIgnoringCase("fprint") { return true }
    if module.containsIgnoringCase("fingerprint") { return true }
    guard scriptModules.contains(module) else { return false }
    return arguments.contains { $0.containsIgnoringCase("fprint") }
  }

  private static func fixedResult(of module: String, arguments: [String]) -> ModuleResults? {
    if module == PAMRule.permit { return .success }
    if module == PAMRule.deny { return .failure }
    if modulesThatDecideNothing.contains(module) { return .ignore }
    // This rule only records a failure.
    if module == PAMRule.faillock, arguments.contains("authfail") { return .failure }
    return nil
  }
}
