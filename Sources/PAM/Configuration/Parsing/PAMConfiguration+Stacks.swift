// Following the inclusions of a service's file.
extension PAMConfiguration {
  /// libpam's own limit.
  private static let maximumInclusionDepth: Int = 16
  /// Files that include each other many times would give a stack without a practical end. The rules beyond this many
  /// are left out, and the stack then fails.
  static let maximumRules: Int = 1000

  /// The stack that libpam runs for a service.
  func stack(of service: String, type: String = "auth") -> PAMStack {
    let own = ownStack(of: service, type: type)
    if !own.entries.isEmpty { return own }
    return ownStack(of: Self.fallbackService, type: type)
  }

  /// The stack in the file with this name. It is empty if there is no such file.
  func ownStack(of name: String, type: String = "auth") -> PAMStack {
    guard let path = path(of: name) else { return PAMStack(entries: []) }
    var rulesLeft = Self.maximumRules
    let entries = entries(at: path, type: type, includedFrom: [], rulesLeft: &rulesLeft)
    return PAMStack(entries: entries, isCutShort: rulesLeft < 0)
  }

  /// How many entries a jump counts for one rule of a file.
  func entryCount(of rule: PAMRule, type: String) -> Int {
    guard rule.applies(to: type) else { return 0 }
    var rulesLeft = Self.maximumRules
    return entries(for: rule, type: type, includedFrom: [], rulesLeft: &rulesLeft).count
  }

  private func entries(
    at path: String,
    type: String,
    includedFrom outerPaths: [String],
    rulesLeft: inout Int
  ) -> [StackEntry] {
    var result: [StackEntry] = []
    for rule in rules(at: path) where rule.applies(to: type) {
      rulesLeft -= 1
      if rulesLeft < 0 { break }
      result += entries(for: rule, type: type, includedFrom: outerPaths, rulesLeft: &rulesLeft)
    }
    return result
  }

  private func entries(
    for rule: PAMRule,
    type: String,
    includedFrom outerPaths: [String],
    rulesLeft: inout Int
  ) -> [StackEntry] {
    guard rule.isInclusion else { return [.rule(rule)] }
    guard let includedPath = pathToFollow(for: rule, includedFrom: outerPaths) else {
      // libpam adds a rule that fails. It has already made the entry for a substack by then.
      let emptySubstack: [StackEntry] = rule.control.isSubstack ? [.substack(PAMStack(entries: []))] : []
      return emptySubstack + [.rule(rule)]
    }
    let included = entries(at: includedPath, type: type, includedFrom: outerPaths + [rule.path], rulesLeft: &rulesLeft)
    return rule.control.isSubstack ? [.substack(PAMStack(entries: included))] : included
  }

  private func pathToFollow(for rule: PAMRule, includedFrom outerPaths: [String]) -> String? {
    guard outerPaths.count < Self.maximumInclusionDepth else { return nil }
    guard let includedPath = path(of: rule.target) else { return nil }
    // The files include each other.
    if outerPaths.contains(includedPath) { return nil }
    return includedPath
  }
}
