import FingerKeyMessages

/// A check that keeps someone out who has the password, but not someone with the finger.
package struct SkippedCheck: Equatable, Sendable {
  /// Nil if the stack has too many checks to tell.
  package let rule: PAMRule?
  package var services: [String]

  package var problem: String {
    let names = services.joined(separator: ", ").printable
    guard let rule else { return "The PAM stack of \(names) has too many modules to tell what a touch would skip." }
    let what = rule.module == "pam_faillock.so" ? "let a locked account in past" : "skip the check by"
    return "In \(names), a touch would \(what) \(rule.label)."
  }

  package var fix: String {
    guard rule != nil else { return "Shorten that stack, or take the service off its list in /etc/fingerkey.conf." }
    if services.allSatisfy({ $0.hasSuffix("-fingerprint") }) {
      return "Add that check to the auth lines of \(services.joined(separator: " and ").printable) too."
    }
    return "Make that check run before the finger (a profile priority over 270), or after it (the Additional block)."
  }
}

extension PAMConfiguration {
  /// The second factors and lock-out checks that a touch gets past, with the services in which it does.
  package var skippedChecks: [SkippedCheck] {
    var found: [SkippedCheck] = []
    // A service without a file of its own is most likely not installed, so it is named only if no other is.
    let (present, absent) = (
      fingerServices.filter { path(of: $0) != nil }, fingerServices.filter { path(of: $0) == nil }
    )
    for service in present + absent {
      for rule in checksSkipped(in: service) {
        if let index = found.firstIndex(where: { $0.rule == rule }) {
          if present.contains(service) { found[index].services.append(service) }
        } else {
          found.append(SkippedCheck(rule: rule, services: [present.contains(service) ? service : "other"]))
        }
      }
    }
    return found
  }

  /// The services that offer the finger, but in which a match never stands in for the password.
  package var servicesIgnoringATouch: [String] {
    fingerServices.filter { path(of: $0) != nil }.filter { service in
      let stack = stack(of: service)
      guard stack.rules.contains(where: \.offersFinger), let trials = SimulatedLogin.all(for: stack.rules) else {
        return false
      }
      return !trials.map { $0.failing.union([SimulatedLogin.password]) }.contains { failing in
        !stack.passes(SimulatedLogin(failing: failing).answer)
          && stack.passes(SimulatedLogin(failing: failing, matches: true).answer)
      }
    }
  }

  /// The first service that, with no touch, could decide otherwise than in `earlier`: for or against the user.
  package func serviceDecidingOtherwise(than earlier: PAMConfiguration) -> String? {
    (signInServices + names).first { service in
      let (old, new) = (earlier.stack(of: service), stack(of: service))
      guard old != new else { return false }
      if old.asksForPassword, !new.asksForPassword { return true }
      return SimulatedLogin.all(for: old.rules + new.rules)?.contains { old.passes($0.answer) != new.passes($0.answer) }
        ?? true
    }
  }

  /// The first service whose account or session rules differ from those in `earlier`, fingerprint modules aside.
  func serviceWithOtherAccountRules(than earlier: PAMConfiguration) -> String? {
    func words(_ stacks: PAMConfiguration, _ service: String) -> [[String]] {
      ["account", "session"].flatMap { stacks.stack(of: service, type: $0).rules }
        .filter { ![PAMRule.fingerkey, PAMRule.fprintd].contains($0.module) }
        .map { [$0.control.text, $0.target] + $0.arguments }
    }
    return (signInServices + names).first { words(earlier, $0) != words(self, $0) }
  }

  private func checksSkipped(in service: String) -> [PAMRule?] {
    let (byTouch, byPassword) = (stack(of: service), stack(of: passwordService(for: service)))
    guard byTouch.rules.contains(where: \.offersFinger) else { return [] }
    guard let trials = SimulatedLogin.all(for: byTouch.rules + byPassword.rules) else { return [nil] }
    let changes = trials.map(\.failing).filter { !$0.contains(SimulatedLogin.password) }
    // A rule that bans a group has to fail for anyone to get in. Where no password passes, the finger is the only way.
    guard let usual = changes.first(where: { byPassword.passes(SimulatedLogin(failing: $0).answer) }) else { return [] }
    var causes: [Set<String>] = []
    for change in changes where !causes.contains(where: change.isSuperset) {
      let failing = usual.symmetricDifference(change)
      guard !byPassword.passes(SimulatedLogin(failing: failing).answer) else { continue }
      if byTouch.passes(SimulatedLogin(failing: failing, matches: true).answer) { causes.append(change) }
    }
    let guilty = Set(causes.joined())
    return byPassword.rules.filter { SimulatedLogin.check(in: $0).map(guilty.contains) ?? false }
  }

  /// A finger-only service is held to the password service that its host runs beside it.
  private func passwordService(for service: String) -> String {
    guard mode(of: service) == .fingerOnly, path(of: service) != nil else { return service }
    let host = String(service.prefix { $0 != "-" })
    return [host + "-password", host].first { $0 != service && path(of: $0) != nil } ?? "other"
  }
}
