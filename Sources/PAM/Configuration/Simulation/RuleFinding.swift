/// A rule that causes a problem, and the services in which it does so.
package struct RuleFinding: Equatable, Sendable {
  package let rule: PAMRule
  package var services: [String]

  /// Collects the rules that `rulesOf` finds in each service. Each rule is listed once.
  static func all(in services: [String], rulesOf: (String) -> [PAMRule]) -> [RuleFinding] {
    var found: [RuleFinding] = []
    for service in services {
      for rule in rulesOf(service) {
        guard let index = found.firstIndex(where: { $0.rule == rule }) else {
          found.append(RuleFinding(rule: rule, services: [service]))
          continue
        }
        if found[index].services.last != service {
          found[index].services.append(service)
        }
      }
    }
    return found
  }
}
