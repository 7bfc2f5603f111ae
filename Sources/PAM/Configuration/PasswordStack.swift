/// The rules with which the service checks an account password, taken from the system's own stacks.
///
/// It has only pam_faillock's checks, password modules and pam_deny, so nothing but a password can pass it.
package struct PasswordStack: Equatable, Sendable {
  /// A module with its arguments.
  package struct ModuleCall: Equatable, Sendable {
    let target: String
    package var arguments: [String]

    var text: String {
      ([target] + arguments).joined(separator: " ")
    }
  }

  /// The PAM service under whose name the check runs.
  package static let service: String = PAMConfiguration.passwordCheckService

  /// The services whose stacks are followed. The first that has a password module gives the password modules.
  private static let systemServices: [String] = ["login", "sudo"]

  /// The rules of `/etc/pam.d/fingerkey` as it is shipped. Any other rules there are an administrator's choice.
  private static let shippedRules: [String] = [
    "requisite pam_faillock.so preauth silent",
    "sufficient pam_unix.so nodelay",
    "sufficient pam_sss.so use_first_pass",
    "sufficient pam_systemd_home.so",
    "required pam_deny.so",
  ]

  /// The calls of pam_faillock. Each refuses a locked account, and none changes the count.
  package var lockChecks: [ModuleCall]
  let passwordChecks: [ModuleCall]

  /// The stack as a PAM file.
  package var text: String {
    var lines = lockChecks.map { "auth requisite \($0.text)" }
    // A module that is not installed fails, and the next one runs. The dash keeps that out of the log.
    lines += passwordChecks.map { "-auth sufficient \($0.text)" }
    lines.append("auth required pam_deny.so")
    return lines.joined(separator: "\n") + "\n"
  }

  /// Derives the stack from the system's files. It reads only those that the followed services use.
  ///
  /// - Parameter read: Returns the file at a path, or nil if there is none.
  /// - Returns: nil if `/etc/pam.d/fingerkey` is to be run as it is.
  package static func derive(reading read: (String) throws -> FileImage?) -> PasswordStack? {
    guard let configuration = try? configuration(reading: read) else { return nil }

    let ownRules = configuration.stack(of: service).rules
    guard ownRules.map(summary) == shippedRules else { return nil }

    let stacks = followedServices(in: configuration).map { configuration.stack(of: $0).rules }
    // An inclusion that is left could not be followed, so some rules are unknown.
    if stacks.joined().contains(where: \.isInclusion) { return nil }

    let passwordChecksOfEach = stacks.map(passwordChecks)
    guard let passwordChecks = passwordChecksOfEach.first(where: { !$0.isEmpty }) else { return nil }
    return PasswordStack(
      lockChecks: withoutRepeats(stacks.flatMap(lockChecks)),
      passwordChecks: withoutRepeats(passwordChecks))
  }

  // MARK: Finding the system's rules

  private static func configuration(reading read: (String) throws -> FileImage?) throws -> PAMConfiguration {
    var files = Files()
    var triedPaths: Set<String> = []
    // Each round reads the files that those of the last round include.
    while true {
      let configuration = PAMConfiguration(files: files, settings: [])
      let neededPaths = ([service] + systemServices).flatMap(configuration.pathsDecidingStack)
      let newPaths = Set(neededPaths).subtracting(triedPaths)
      if newPaths.isEmpty { return configuration }
      for path in newPaths {
        files[path] = try read(path)
      }
      triedPaths.formUnion(newPaths)
    }
  }

  private static func followedServices(in configuration: PAMConfiguration) -> [String] {
    let installed = systemServices.filter(configuration.hasFile)
    if installed.isEmpty { return [PAMConfiguration.fallbackService] }
    return installed
  }

  private static func summary(of rule: PAMRule) -> String {
    ([rule.control.text, rule.target] + rule.arguments).joined(separator: " ")
  }

  private static func withoutRepeats(_ calls: [ModuleCall]) -> [ModuleCall] {
    var result: [ModuleCall] = []
    for call in calls where !result.contains(call) {
      result.append(call)
    }
    return result
  }
}

// MARK: pam_faillock

extension PasswordStack {
  private static let faillockActions: Set<String> = ["preauth", "authfail", "authsucc"]

  /// Turns each rule at which pam_faillock refuses a locked account into a `preauth` call.
  ///
  /// Each rule of pam_faillock decides by its own arguments alone, so they are never merged.
  private static func lockChecks(in rules: [PAMRule]) -> [ModuleCall] {
    var calls: [ModuleCall] = []
    for (index, rule) in rules.enumerated() where rule.module == PAMRule.faillock {
      // `authfail` runs only after a wrong password, so it never refuses a correct one.
      let action = rule.arguments.map(plainForm).last(where: faillockActions.contains)
      if action == "authfail" { continue }
      guard failureRefuses(at: rule, followedBy: rules.dropFirst(index + 1)) else { continue }

      let options = copyableArguments(of: rule).filter { !faillockActions.contains(plainForm(of: $0)) }
      calls.append(ModuleCall(target: rule.target, arguments: ["preauth"] + options))
    }
    return calls
  }

  private static func failureRefuses(at rule: PAMRule, followedBy laterRules: ArraySlice<PAMRule>) -> Bool {
    guard rule.control.action(on: .failure) == .ignore else { return true }
    if isOptional(rule) { return false }
    // A rule such as `sufficient pam_faillock.so authsucc` refuses by letting the stack go on to pam_deny.
    return laterRules.contains { $0.module == PAMRule.deny }
  }
}

// MARK: Password modules

extension PasswordStack {
  private static let unix: String = "pam_unix.so"

  /// It accepts a cached password that the server may have replaced. Only the system's own order of rules and its
  /// access to the network make that safe.
  private static let passwordCache: String = "pam_ccreds.so"

  /// With one of these, a rule wants a smart card or a one-time code.
  private static let argumentsForAnotherFactor: [String] = ["use_pkinit", "use_2fa"]

  /// The beginnings of the arguments that are not copied.
  private static let droppedArguments: [String] = [
    // These accept an empty password.
    "nullok", "nullresetok",
    // These stop a module from asking. The module that asked before it in the system's stack may not be in this one.
    "use_first_pass", "force_first_pass", "use_authtok", "no_prompt",
    // These accept a smart card, or the password of another account.
    "try_pkinit", "pkinit_prompt", "search_k5login", "prompt_principal", "allow_missing_name",
    // These ask again, and would get the same password as a code or as a second attempt.
    "prompt_always", "retry=",
    // These accept or change an expired password.
    "defer_pwchange", "force_pwchange",
  ]

  private static let addedArguments: [String: [String]] = [
    // The service has its own pauses after wrong passwords.
    unix: ["nodelay"],
    "pam_extrausers.so": ["nodelay"],
    // A check must not store a ticket, or start a change of the password.
    "pam_krb5.so": ["no_ccache", "fail_pwchange"],
  ]

  private static func passwordChecks(in rules: [PAMRule]) -> [ModuleCall] {
    var chosen: [PAMRule] = []
    var isAfterRequiredPassword = false
    for rule in rules {
      if isUsablePasswordRule(rule) {
        // This module is a second check, so its password is not enough.
        if isAfterRequiredPassword { continue }
        chosen.append(rule)
        isAfterRequiredPassword = isRequired(rule)
      } else if jumps(rule) {
        // The rules below may be for other users than the required one above.
        isAfterRequiredPassword = false
      }
    }

    // pam_unix asks every user, and keeps the answer for the other modules. Without that answer, pam_sss and
    // pam_systemd_home would first look for a smart card or a security key.
    let unixRules = chosen.filter { $0.module == unix }
    let otherRules = chosen.filter { $0.module != unix }
    return (unixRules + otherRules).map(passwordCheck)
  }

  private static func isUsablePasswordRule(_ rule: PAMRule) -> Bool {
    guard rule.checksPassword else { return false }
    if rule.module == passwordCache { return false }
    // Such a rule only fetches a ticket, for example. Its password does not sign anyone in.
    if isOptional(rule) { return false }
    return !rule.arguments.contains { begins($0, withOneOf: argumentsForAnotherFactor) }
  }

  private static func passwordCheck(from rule: PAMRule) -> ModuleCall {
    let kept = copyableArguments(of: rule).filter { !begins($0, withOneOf: droppedArguments) }
    let added = addedArguments[rule.module, default: []].filter { !kept.contains($0) }
    return ModuleCall(target: rule.target, arguments: added + kept)
  }
}

// MARK: Controls and arguments

extension PasswordStack {
  /// Whether the stack goes on in the same way whether the module succeeds or fails.
  private static func isOptional(_ rule: PAMRule) -> Bool {
    guard rule.control.action(on: .failure) == .ignore else { return false }
    return [.ok, .ignore].contains(rule.control.action(on: .success))
  }

  private static func isRequired(_ rule: PAMRule) -> Bool {
    guard rule.control.action(on: .success) == .ok else { return false }
    return [.bad, .die].contains(rule.control.action(on: .unknownUser))
  }

  private static func jumps(_ rule: PAMRule) -> Bool {
    if case .jump = rule.control.action(on: .success) { return true }
    if case .jump = rule.control.action(on: .failure) { return true }
    return false
  }

  /// Leaves out an argument that ends in a backslash. At the end of a line, it would join two rules.
  private static func copyableArguments(of rule: PAMRule) -> [String] {
    rule.arguments.filter { !$0.hasSuffix("\\") }
  }

  /// Some modules compare only the beginning of an argument, and some ignore its case.
  private static func begins(_ argument: String, withOneOf beginnings: [String]) -> Bool {
    beginnings.contains(where: plainForm(of: argument).lowercased().hasPrefix)
  }

  /// The argument as the module receives it, without the brackets that allow spaces in it.
  package static func plainForm(of argument: String) -> String {
    guard argument.hasPrefix("[") else { return argument }
    return String(argument.dropFirst().prefix { $0 != "]" })
  }
}
