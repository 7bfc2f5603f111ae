import FingerKeyCore
import FingerKeySettings

/// A machine's PAM configuration, as libpam reads it.
package struct PAMConfiguration: Sendable {
  static let localFolder: String = "/etc/pam.d"
  /// The first folder that has a service's file wins. The later folders hold the files of packages.
  static let folders: [String] = [localFolder, "/usr/lib/pam.d", "/usr/etc/pam.d"]
  /// libpam runs the stack of this service for a service that has no rules of its own.
  static let fallbackService: String = "other"

  /// The endings of the copies that people, editors and package tools leave behind.
  private static let leftoverSuffixes: [String] = [
    "~", ".pam-old", ".pam-new", ".bak", "-bak", ".old", "-old", ".orig", "-orig", "backup",
    ".rpmsave", ".rpmnew", ".pacsave", ".pacnew",
  ]
  /// A longer chain of links is a loop.
  private static let maximumLinks: Int = 8

  private(set) var files: Files = [:]
  var settings: [SettingsLine]
  /// The modules that ask fprintd for a finger although their names do not say so.
  let fingerprintModules: Set<String>
  private var rulesByPath: [String: [PAMRule]] = [:]

  package init(files: Files, settings: [SettingsLine], fingerprintModules: Set<String> = []) {
    self.settings = settings
    self.fingerprintModules = fingerprintModules
    for (path, file) in files {
      set(file, at: path)
    }
  }

  // MARK: Files

  /// Adds, replaces or removes a file.
  mutating func set(_ file: FileImage?, at path: String) {
    files[path] = file
    rulesByPath[path] = nil
    guard let file else { return }
    var rules = PAMRule.all(in: file.content, path: path)
    for index in rules.indices where fingerprintModules.contains(rules[index].module) {
      rules[index].role = .otherFingerprint
    }
    rulesByPath[path] = rules
  }

  /// The rules of every type in one file, without following its inclusions.
  func rules(at path: String) -> [PAMRule] {
    rulesByPath[path] ?? []
  }

  /// The path that a service's file has in `/etc/pam.d`, whether or not that file exists.
  static func localPath(of name: String) -> String {
    "\(localFolder)/\(name)"
  }

  /// Every name that has a file, without the leftover copies.
  var names: [String] {
    var names: Set<String> = []
    for path in files.keys where Self.folders.contains(path.folder) {
      let name = path.lastComponent
      if isLeftoverCopy(name) { continue }
      names.insert(name)
    }
    return names.sorted()
  }

  /// The path of the file that libpam reads for a service or for an inclusion.
  func path(of name: String) -> String? {
    guard var path = Self.possiblePaths(of: name).first(where: { files[$0] != nil }) else { return nil }
    for _ in 0..<Self.maximumLinks {
      guard let sibling = siblingLinked(from: path) else { break }
      path = sibling
    }
    return path
  }

  /// The file in the same folder that a link points to, as `sudo-i` often points to `sudo`.
  private func siblingLinked(from path: String) -> String? {
    guard let link = files[path]?.link else { return nil }
    let sibling = "\(path.folder)/\(link.lastComponent)"
    guard [sibling, link.lastComponent, "./" + link.lastComponent].contains(link) else { return nil }
    return files[sibling] == nil ? nil : sibling
  }

  /// Every path at which a change could alter the `auth` stack of a service. Some of them have no file.
  package func pathsDecidingStack(of service: String) -> Set<String> {
    var seenNames: Set<String> = []
    var pendingNames = [service, Self.fallbackService]
    while let name = pendingNames.popLast() {
      guard seenNames.insert(name).inserted else { continue }
      guard let path = path(of: name) else { continue }
      let authRules = rules(at: path).filter { $0.applies(to: "auth") }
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

  private func isLeftoverCopy(_ name: String) -> Bool {
    if name.containsIgnoringCase(".dpkg-") { return true }
    if Self.leftoverSuffixes.contains(where: name.hasSuffix) { return true }
    // A copy such as `sudo.2024-05-01` stands beside its original.
    let original = String(name.prefix { $0 != "." })
    return original != name && hasFile(original)
  }

  // MARK: Services

  /// The names of the programs that sign someone in.
  var signInServices: [String] {
    names.filter { name in
      if name == Self.fallbackService { return false }
      if name.hasPrefix("common-") { return false }
      return !ownStack(of: name).entries.isEmpty
    }
  }

  /// The services in which the module offers the finger. A service without a file runs the stack of `other`.
  var fingerServices: [String] {
    var candidates: Set<String> = []
    for mode in PromptMode.allCases {
      candidates.formUnion(mode.defaultServices)
      for line in settings where mode.isListed(by: line) {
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
}
