/// What authselect has selected on a machine where it generates the shared stacks.
package struct AuthselectState: Equatable, Sendable {
  /// The selected profile. It may be ours.
  let profile: String
  let features: [String]
  /// The profile that is selected without fingerkey.
  let baseProfile: String
  /// The files of the base profile, by their paths.
  let baseTemplates: Files
  /// What the base profile generates, by the name of the stack. It is empty unless our profile exists.
  let baseStacks: [String: [UInt8]]

  /// Returns the files as the base profile would leave them.
  func selectingBase(in files: Files) -> Files {
    var result = files.filter { $0.key.folder != AuthselectProfile.folder }
    for (name, content) in baseStacks {
      let path = PAMConfiguration.localPath(of: name)
      guard let file = result[path], AuthselectProfile.generates(file, at: path) else { continue }
      // authselect adds its comment at the top only when it writes a file.
      let rules = FileImage(content: content)
      let lines = file.headerLines + content.lines.dropFirst(rules.headerLines.count)
      result[path] = FileImage(content: file.with(lines: lines).content, mode: file.mode, link: file.link)
    }
    return result
  }
}

/// A profile that authselect is to select, with the features that are enabled now.
package struct AuthselectSelection: Equatable, Sendable {
  package let profile: String
  let features: [String]

  /// The command that makes the selection.
  package var command: String {
    (["authselect", "select", profile] + features).joined(separator: " ")
  }
}
