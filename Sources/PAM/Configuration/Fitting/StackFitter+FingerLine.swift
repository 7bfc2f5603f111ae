// Where the finger line may go in a stack that takes a password.
extension StackFitter {
  /// One way to add the finger line.
  private struct Placement {
    /// The line goes above this rule.
    let anchor: PAMRule
    /// What happens after a match. A jump counts the anchor as its first entry.
    let action: ControlAction
    /// Whether the match must also count as a success, as the password's did.
    var countsAsSuccess: Bool = false
    /// Whether the anchor is an inclusion that becomes a substack. It is then one entry, however its file changes.
    var makesSubstack: Bool = false
  }

  /// The configurations with a finger line in this service, the best first. None of them has been checked.
  func placementsOfFingerLine(in service: String) -> [PAMConfiguration] {
    let chain = configuration.rulesLeadingToPassword(in: service, type: "auth")
    var placements: [Placement] = []
    for rule in chain.reversed() where isEditable(rule.path) {
      placements += rule.isInclusion ? placementsAround(rule) : placementsAbove(rule)
    }

    let plain = placements.map { applying($0, checks: []) }
    let withChecks = zip(placements, plain).compactMap { placement, candidate in
      applyingWithSkippedChecks(placement, of: service, in: candidate)
    }
    return plain + withChecks
  }

  /// A match leads to where the success of a password module leads.
  private func placementsAbove(_ passwordRule: PAMRule) -> [Placement] {
    let rules = configuration.rules(at: passwordRule.path).filter { $0.applies(to: "auth") }
    guard let passwordIndex = rules.firstIndex(of: passwordRule) else { return [] }
    let blockStart = startOfPasswordBlock(in: rules, at: passwordIndex)

    var placements: [Placement] = []
    for start in Set([blockStart, passwordIndex]).sorted() {
      var distance = 0
      for rule in rules[start...] {
        distance += configuration.entryCount(of: rule, type: "auth")
        guard rule.checksPassword else { continue }
        switch rule.control.action(on: .success) {
        case .done:
          placements.append(Placement(anchor: rules[start], action: .done))
        case .jump(let length):
          placements.append(Placement(anchor: rules[start], action: .jump(distance + length)))
        case .ok:
          placements.append(Placement(anchor: rules[start], action: .jump(distance), countsAsSuccess: true))
        case .ignore:
          placements.append(Placement(anchor: rules[start], action: .jump(distance)))
        case .bad, .die, .reset:
          continue
        }
      }
    }
    return placements
  }

  /// Moves up past the rules that send some users to a later password module, so that those users get the finger too.
  private func startOfPasswordBlock(in rules: [PAMRule], at passwordIndex: Int) -> Int {
    guard let lastPasswordIndex = rules.lastIndex(where: \.checksPassword) else { return passwordIndex }
    var start = passwordIndex
    for index in rules.indices.prefix(passwordIndex).reversed() {
      let landings = rules[index].control.jumps.map { index + 1 + $0 }
      let skipsStart = landings.contains { $0 > start && $0 <= lastPasswordIndex }
      if skipsStart { start = index }
    }
    return start
  }

  /// The included file stays as it is, and a match skips all of it.
  private func placementsAround(_ inclusion: PAMRule) -> [Placement] {
    [
      Placement(anchor: inclusion, action: .jump(1), countsAsSuccess: true, makesSubstack: true),
      Placement(anchor: inclusion, action: .done),
    ]
  }

  /// The same placement, with copies of the checks that a touch skips in `plain`.
  private func applyingWithSkippedChecks(
    _ placement: Placement,
    of service: String,
    in plain: PAMConfiguration
  ) -> PAMConfiguration? {
    let stack = plain.stack(of: service)
    let search = SkippedCheckSearch(touchStack: stack, passwordStack: stack)
    guard let skipped = search.skippedRules(), !skipped.isEmpty else { return nil }
    return applying(placement, checks: FingerkeyLines.copies(of: skipped, from: stack))
  }

  private func applying(_ placement: Placement, checks: [String]) -> PAMConfiguration {
    let anchor = placement.anchor
    let lines = FingerkeyLines.beforePassword(
      checks: checks,
      then: placement.action,
      countsAsSuccess: placement.countsAsSuccess)

    var result = configuration
    if placement.makesSubstack, !anchor.control.isSubstack {
      result.replace(anchor, with: lines + Self.substackLines(for: anchor), type: "auth")
    } else {
      result.insert(lines, above: anchor, type: "auth")
    }
    return result
  }

  private static func substackLines(for inclusion: PAMRule) -> [String] {
    guard inclusion.isOfEveryType else { return [inclusion.text(withControl: "substack")] }
    return PAMRule.types.map { type in
      [type, type == "auth" ? "substack" : "include", inclusion.target].joined(separator: "\t")
    }
  }
}
