/// A set of the results that a PAM module can return.
struct ModuleResults: OptionSet, Hashable, Sendable {
  /// The results as a control in brackets names them, in the order of their codes.
  private static let names: [String] = [
    "success", "open_err", "symbol_err", "service_err", "system_err", "buf_err", "perm_denied", "auth_err",
    "cred_insufficient", "authinfo_unavail", "user_unknown", "maxtries", "new_authtok_reqd", "acct_expired",
    "session_err", "cred_unavail", "cred_expired", "cred_err", "no_module_data", "conv_err", "authtok_err",
    "authtok_recover_err", "authtok_lock_busy", "authtok_disable_aging", "try_again", "ignore", "abort",
    "authtok_expired", "module_unknown", "bad_item", "conv_again", "incomplete",
  ]

  static let success: ModuleResults = ModuleResults(named: "success")
  static let ignore: ModuleResults = ModuleResults(named: "ignore")
  static let failure: ModuleResults = ModuleResults(named: "auth_err")
  static let denied: ModuleResults = ModuleResults(named: "perm_denied")
  static let unavailable: ModuleResults = ModuleResults(named: "authinfo_unavail")
  static let unknownUser: ModuleResults = ModuleResults(named: "user_unknown")
  static let all: ModuleResults = ModuleResults(rawValue: .max)
  /// What an unknown module may return in an `auth` stack. On `incomplete` libpam returns at once, whatever the control
  /// says, and `new_authtok_reqd` is a result of the `account` stack.
  static let any: ModuleResults = all.subtracting([
    ModuleResults(named: "incomplete"), ModuleResults(named: "new_authtok_reqd"),
  ])

  let rawValue: UInt32

  init(rawValue: UInt32) {
    self.rawValue = rawValue
  }

  /// The result with this name. The set is empty if libpam knows no such name.
  init(named name: String) {
    guard let code = Self.names.firstIndex(of: name) else {
      rawValue = 0
      return
    }
    rawValue = 1 << UInt32(code)
  }
}
