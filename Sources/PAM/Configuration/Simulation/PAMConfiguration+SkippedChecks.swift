// Whether a touch gets past a check that would stop someone who has the password.
extension PAMConfiguration {
  /// The second factors and lock-out checks that a touch skips, with the services in which it skips them.
  package var skippedChecks: [SkippedCheck] {
    var found: [SkippedCheck] = []
    for service in installedFingerServices {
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
    guard let uninstalled = fingerServices.first(where: { !hasFile($0) }) else { return found }
    for rule in rulesSkipped(in: uninstalled) {
      if found.contains(where: { $0.rule == rule }) { continue }
      found.append(SkippedCheck(rule: rule, services: [Self.fallbackService]))
    }
    return found
  }

  /// Finds the rules that can refuse a user with the right password, but not a user with a matching finger.
  ///
  /// - Returns: The rules, or one nil if there are too many checks to simulate.
  func rulesSkipped(in service: String) -> [PAMRule?] {
    let touchStack = stack(of: service)
    guard touchStack.offersFinger else { return [] }
    let passwordStack = stack(of: passwordService(for: service))
    let search = SkippedCheckSearch(touchStack: touchStack, passwordStack: passwordStack)
    return search.skippedRules() ?? [nil]
  }
}
