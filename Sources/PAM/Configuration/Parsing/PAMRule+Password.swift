// Which rules check the account password.
extension PAMRule {
  /// The modules that check the account password, each for one source of accounts.
  private static let passwordModules: Set<String> = [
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

  /// With one of these arguments, a password module checks a smart card instead, or only keeps its cache.
  private static let argumentsForOtherWork: Set<String> = [
    "try_cert_auth", "require_cert_auth", "action=store", "action=update",
  ]

  /// Whether the rule checks the account password.
  package var checksPassword: Bool {
    guard Self.passwordModules.contains(module) else { return false }
    return Self.argumentsForOtherWork.isDisjoint(with: arguments)
  }
}
