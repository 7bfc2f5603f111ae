import FingerKeySettings

/// Fits fingerkey into stacks of any shape, by editing their files in memory.
///
/// Each step tries a few edits, the smallest first. It keeps the first one that the simulation finds safe, and otherwise
/// changes nothing. Apart from the length of a jump, no step changes a rule that the password passes through.
struct StackFitter {
  private(set) var configuration: PAMConfiguration
  /// Whether the file at a path may be changed.
  let isEditable: (String) -> Bool

  init(_ configuration: PAMConfiguration, isEditable: @escaping (String) -> Bool) {
    self.configuration = configuration
    self.isEditable = isEditable
  }

  mutating func fit() {
    for name in configuration.names {
      keepFirstSafe(of: replacementsOfOtherFingerprintModules(in: name)) { _ in true }
    }
    for service in configuration.installedPasswordServices {
      addFingerLine(to: service)
      addPasswordReport(to: service)
    }
    for service in configuration.installedFingerServices where configuration.mode(of: service) == .fingerOnly {
      completeFingerOnlyStack(of: service)
    }
    addPasswordChangeLine()
  }

  private mutating func addFingerLine(to service: String) {
    if configuration.ownStack(of: service).offersFingerFirst { return }
    let earlier = configuration
    let placements = placementsOfFingerLine(in: service)
    // A line that some users jump over neither offers them the finger nor sees their password.
    let forEveryUser = placements.filter { $0.stack(of: service).reportsEveryPassword }
    keepFirstSafe(of: forEveryUser + placements) { candidate in
      let stack = candidate.stack(of: service)
      guard stack.offersFingerFirst, stack.opensByTouch else { return false }
      return candidate.skipsNoMoreChecks(than: earlier)
    }
  }

  /// Where a correct password does not reach the after-password line, the finger line reports it.
  private mutating func addPasswordReport(to service: String) {
    let stack = configuration.ownStack(of: service)
    if stack.reportsEveryPassword { return }
    guard let rule = stack.rules.first(where: \.offersFinger), isEditable(rule.path) else { return }
    if rule.isFingerkey(with: .reportPassword) { return }
    configuration.replace(rule, with: [rule.text + " " + FingerkeyArgument.reportPassword.rawValue], type: "auth")
  }

  private mutating func completeFingerOnlyStack(of service: String) {
    guard let candidate = completionOfFingerOnlyStack(of: service) else { return }
    keepFirstSafe(of: [candidate]) { $0.takesFinger(service) }
  }

  /// The line goes to the top, because a `sufficient` module would end the stack above it.
  private mutating func addPasswordChangeLine() {
    if configuration.reportsPasswordChanges { return }
    let line = FingerkeyLines.passwordChange
    let paths = configuration.rulesLeadingToPassword(in: "passwd", type: "password").map(\.path)

    for path in paths.reversed() where isEditable(path) {
      guard let firstRule = configuration.rules(at: path).first(where: { $0.applies(to: "password") }) else { continue }
      var candidate = configuration
      candidate.insert([line], above: firstRule, type: "password")
      guard candidate.serviceWithChangedSignIn(since: configuration, type: "password") == nil else { continue }
      configuration = candidate
      return
    }
  }

  /// Without a touch, the same people must get in as before.
  private mutating func keepFirstSafe(of candidates: [PAMConfiguration], where isRight: (PAMConfiguration) -> Bool) {
    for candidate in candidates {
      guard candidate.serviceWithChangedSignIn(since: configuration) == nil else { continue }
      guard isRight(candidate) else { continue }
      configuration = candidate
      return
    }
  }
}

extension PAMConfiguration {
  /// The inclusions that lead from a service's file to its first password rule, and then that rule.
  func rulesLeadingToPassword(in service: String, type: String) -> [PAMRule] {
    guard let passwordRule = ownStack(of: service, type: type).rules.first(where: \.checksPassword) else { return [] }
    var chain: [PAMRule] = []
    var name = service
    while let path = path(of: name), !chain.contains(where: { $0.path == path }) {
      let next = rules(at: path).first { rule in
        guard rule.applies(to: type) else { return false }
        guard rule.isInclusion else { return rule == passwordRule }
        return ownStack(of: rule.target, type: type).rules.contains(passwordRule)
      }
      guard let next else { break }
      chain.append(next)
      if next == passwordRule { break }
      name = next.target
    }
    return chain
  }

  /// An edit moves rules to other lines, so they are compared by what they check.
  fileprivate func skipsNoMoreChecks(than earlier: PAMConfiguration) -> Bool {
    installedFingerServices.allSatisfy { service in
      // These are completed afterwards.
      if mode(of: service) == .fingerOnly { return true }
      if stack(of: service) == earlier.stack(of: service) { return true }
      let skipped = Set(rulesSkipped(in: service).map(\.?.checkName))
      if skipped.isEmpty { return true }
      return skipped.isSubset(of: earlier.rulesSkipped(in: service).map(\.?.checkName))
    }
  }
}
