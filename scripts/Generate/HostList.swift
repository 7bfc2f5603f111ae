import FingerKeySettings

/// The default value of a setting that lists PAM services. It comes from `PAMHost.all`.
struct HostList {
  /// The name of the setting.
  let key: String
  let services: [String]

  /// The services of each mode.
  static var modes: [HostList] {
    PromptMode.allCases.map { mode in
      HostList(key: mode.key, services: mode.defaultServices)
    }
  }

  static var all: [HostList] {
    modes + [HostList(key: "login-services", services: PAMHost.defaultLoginServices)]
  }

  // Each function below rewrites only the list, so the text around it can be edited in the manual itself.

  /// Rewrites this list in the table of modes in docs/signing-in.md. The setting is in the last column.
  func write(inModeTable lines: inout [String]) throws(GeneratorError) {
    let index = try index(in: lines) { $0.hasSuffix("| `\(key)` |") }
    let cell = services.isEmpty ? "none" : services.joined(separator: ", ")
    lines[index] = try replacingSecondCell(of: lines[index], with: cell)
  }

  /// Rewrites this list in the table of settings in docs/settings.md. The setting is in the first column.
  func write(inSettingsTable lines: inout [String]) throws(GeneratorError) {
    let index = try index(in: lines) { $0.hasPrefix("| `\(key)` |") }
    let cell = services.isEmpty ? "" : "`\(services.spaced)`"
    lines[index] = try replacingSecondCell(of: lines[index], with: cell)
  }

  /// Rewrites this list in fingerkey.conf(5).
  func write(inManPage lines: inout [String]) throws(GeneratorError) {
    let name = ".It Ic \(key)"
    let index = try index(in: lines) { $0 == name || $0.hasPrefix(name + " ") }
    lines[index] = services.isEmpty ? name : name + " No = Li " + services.spaced
  }

  private func index(
    in lines: [String],
    where isEntry: (String) -> Bool
  ) throws(GeneratorError) -> Int {
    guard let index = lines.firstIndex(where: isEntry) else {
      throw .missingEntry(key: key)
    }
    return index
  }

  private func replacingSecondCell(of row: String, with text: String) throws(GeneratorError) -> String {
    var parts = row.split(separator: "|", omittingEmptySubsequences: false)
    // A row begins with a bar, so its first part is empty.
    let secondCell = 2
    guard parts.count > secondCell + 1 else { throw .missingEntry(key: key) }
    parts[secondCell] = text.isEmpty ? " " : " \(text) "
    return parts.joined(separator: "|")
  }
}
