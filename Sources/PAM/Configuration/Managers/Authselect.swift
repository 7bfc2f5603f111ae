import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem

/// Runs authselect, which generates the shared stacks of Fedora and its relatives.
enum Authselect {
  private static let program: String = "/usr/bin/authselect"
  private static let selectionPath: String = "/etc/authselect/authselect.conf"
  private static let customPrefix: String = "custom/"
  /// The first folder that has a profile wins.
  private static let profileFolders: [String] = ["/usr/share/authselect/vendor", "/usr/share/authselect/default"]

  /// Reads the state. It is nil if authselect generates none of these files.
  static func state(with files: Files) -> AuthselectState? {
    guard File.exists(at: program) else { return nil }
    guard files.contains(where: { AuthselectProfile.generates($0.value, at: $0.key) }) else { return nil }
    guard let selectionFile = try? Disk.read(selectionPath) else { return nil }
    let codeLines = selectionFile.content.lines.filter { $0.first != commentSign }
    let words = codeLines.flatMap { String(lossy: $0).split(whereSeparator: \.isWhitespace) }.map(String.init)
    guard let profile = words.first else { return nil }
    let features = Array(words.dropFirst())

    let recordedBase = AuthselectProfile.base(in: files)
    let base = profile == AuthselectProfile.id ? recordedBase ?? profile : profile
    var baseStacks: [String: [UInt8]] = [:]
    if recordedBase != nil {
      baseStacks = (try? stacks(of: AuthselectSelection(profile: base, features: features))) ?? [:]
    }
    return AuthselectState(
      profile: profile,
      features: features,
      baseProfile: base,
      baseTemplates: templates(of: base),
      baseStacks: baseStacks)
  }

  /// What a selection would generate, by the name of the stack. It changes nothing.
  static func stacks(of selection: AuthselectSelection) throws(SetupError) -> [String: [UInt8]] {
    var stacks: [String: [UInt8]] = [:]
    for name in AuthselectProfile.stackNames {
      let output = try run(["test", selection.profile] + selection.features + ["--" + name])
      // The first line names the file, and two empty lines follow the content.
      let lines = output.lines.dropFirst().dropLast(2)
      stacks[name] = Array(lines.joined(separator: [lineFeed]))
    }
    return stacks
  }

  static func select(_ selection: AuthselectSelection) throws(SetupError) {
    // authselect would overwrite a file that someone has put in the place of one of its links.
    _ = try run(["check"])
    _ = try run(["select", selection.profile] + selection.features + ["--quiet"])
  }

  private static func templates(of profile: String) -> Files {
    var folders = profileFolders.map { "\($0)/\(profile)" }
    if profile.hasPrefix(customPrefix) {
      folders = ["\(AuthselectProfile.folder.folder)/\(profile.dropFirst(customPrefix.count))"]
    }
    guard let folder = folders.first(where: { File.exists(at: $0) }) else { return [:] }

    var templates = Files()
    for path in Disk.paths(in: folder) where !path.isBackupName {
      templates[path] = try? Disk.read(path)
    }
    return templates
  }

  private static func run(_ arguments: [String]) throws(SetupError) -> [UInt8] {
    let root = try ScratchRoot()
    defer { root.remove() }
    return try root.run(program, arguments: arguments)
  }
}
