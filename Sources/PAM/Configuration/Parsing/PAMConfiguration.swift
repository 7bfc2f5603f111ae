import FingerKeyCore
import FingerKeySettings

/// A machine's PAM configuration, as libpam reads it.
package struct PAMConfiguration: Sendable {
  static let localFolder: String = "/etc/pam.d"
  /// The first folder that has a service's file wins. The later folders hold the files of packages.
  static let folders: [String] = [localFolder, "/usr/lib/pam.d", "/usr/etc/pam.d"]
  /// libpam runs the stack of this service for a service that has no rules of its own.
  static let fallbackService: String = "other"

  /// libpam's own limit.
  private static let maximumInclusionDepth: Int = 16
  /// The endings of the copies that editors and package tools leave behind.
  private static let leftoverSuffixes: [String] = [
    "~", ".pam-old", ".pam-new", ".bak", ".orig",
    ".rpmsave", ".rpmnew", ".pacsave", ".pacnew",
  ]

  private let files: Files
  private let settings: [SettingsLine]

  package init(files: Files, settings: [SettingsLine]) {
    self.files = files
    self.settings = settings
  }

  // MARK: Files

  /// The path that a service's file has in `/etc/pam.d`, whether or not that file exists.
  static func localPath(of name: String) -> String {
    "\(localFolder)/\(name)"
  }

  /// Every name that has a file, without the leftover copies.
  var names: [String] {
    var names: Set<String> = []
    for path in files.keys where Self.folders.contains(path.folder) {
      let name = path.lastComponent
      if Self.isLeftoverCopy(name) { continue }
      names.insert(name)
    }
    return names.sorted()
  }

  /// The path of the file that libpam reads for a service or for an inclusion.
  func path(of name: String) -> String? {
    Self.possiblePaths(of: name).first { files[$0] != nil }
  }

  /// Every path at which a change could alter the `auth` stack of a service. Some of them have no file.
  package func pathsDecidingStack(of service: String) -> Set<String> {
    var seenNames: Set<String> = []
    var pendingNames = [service, Self.fallbackService]
    while let name = pendingNames.popLast() {
      guard seenNames.insert(name).inserted else { continue }
      guard let file = file(of: name) else { continue }
      let authRules = PAMRule.all(in: file.content, path: name).filter { $0.applies(to: "auth") }
      pendingNames += authRules.filter(\.isInclusion).map(\.target)
    }
    return Set(seenNames.flatMap(Self.possiblePaths))
  }

  private static func possiblePaths(of name: String) -> [String] {
    if name.hasPrefix("/") { return [name] }
    return folders.map { "\($0)/\(name)" }
  }

  func hasFile(_ name: String) -> Bool {
    path(of: name) != nil
  }

  func file(of name: String) -> FileImage? {
    guard let path = path(of: name) else { return nil }
    return files[path]
  }

  private static func isLeftoverCopy(_ name: String) -> Bool {
    if name.containsIgnoringCase(".dpkg-") { return true }
    return leftoverSuffixes.contains(where: name.hasSuffix)
  }

  // MARK: Services

  /// The names of the programs that sign someone in.
  var signInServices: [String] {
    names.filter { name in
      if name == Self.fallbackService { return false }
      if name.hasPrefix("common-") { return false }
      let authEntries = entries(in: name, type: "auth", includedFrom: [])
      return !authEntries.isEmpty
    }
  }

  /// The services in which the module offers the finger. A service without a file runs the stack of `other`.
  var fingerServices: [String] {
    var candidates: Set<String> = []
    for mode in PromptMode.allCases {
      candidates.formUnion(mode.defaultServices)
      for line in settings where line.key.elementsEqual(mode.key.utf8) {
        let listed = line.words.map { String(lossy: $0) }
        candidates.formUnion(listed)
      }
    }
    let services = candidates.filter { mode(of: $0) != nil }
    return services.sorted()
  }

  func mode(of service: String) -> PromptMode? {
    PromptMode.of(service: Array(service.utf8), settings: settings)
  }

  // MARK: Stacks

  func stack(of service: String, type: String = "auth") -> PAMStack {
    let ownEntries = entries(in: service, type: type, includedFrom: [])
    if !ownEntries.isEmpty {
      return PAMStack(entries: ownEntries)
    }
    let fallbackEntries = entries(in: Self.fallbackService, type: type, includedFrom: [])
    return PAMStack(entries: fallbackEntries)
  }

  /// Reads one file's rules of one type, and follows its inclusions.
  private func entries(
    in name: String,
    type: String,
    includedFrom outerPaths: [String]
  ) -> [StackEntry] {
    guard let path = path(of: name) else { return [] }
    guard let file = files[path] else { return [] }
    let rules = PAMRule.all(in: file.content, path: path)

    var result: [StackEntry] = []
    for rule in rules where rule.applies(to: type) {
      // An inclusion that cannot be followed stays as a rule, and fails as it does in libpam.
      guard canFollow(rule, includedFrom: outerPaths) else {
        result.append(.rule(rule))
        continue
      }
      let included = entries(
        in: rule.target,
        type: type,
        includedFrom: outerPaths + [path])
      if rule.control.isSubstack {
        result.append(.substack(PAMStack(entries: included)))
      } else {
        result += included
      }
    }
    return result
  }

  private func canFollow(_ rule: PAMRule, includedFrom outerPaths: [String]) -> Bool {
    guard rule.isInclusion else { return false }
    guard let includedPath = path(of: rule.target) else { return false }
    // The files include each other.
    if outerPaths.contains(includedPath) { return false }
    return outerPaths.count < Self.maximumInclusionDepth
  }
}
