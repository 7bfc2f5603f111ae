/// Setup's own profile for authselect, which is derived from the profile that was selected before.
///
/// Three templates are edited copies. They keep their conditions, so that a feature which is enabled later, such as a
/// second factor, still takes effect. The other templates are links to the originals.
enum AuthselectProfile {
  static let id: String = "custom/fingerkey"
  static let folder: String = "/etc/authselect/custom/fingerkey"
  /// The stacks that setup may change.
  static let stackNames: [String] = ["system-auth", "password-auth", "fingerprint-auth"]

  private static let generatedFolder: String = "/etc/authselect"
  private static let readmePath: String = folder + "/README"
  private static let basePrefix: String = "Based on: "

  /// Whether this is a link to one of those stacks.
  static func generates(_ file: FileImage, at path: String) -> Bool {
    guard stackNames.contains(path.lastComponent) else { return false }
    return file.link == "\(generatedFolder)/\(path.lastComponent)"
  }

  /// The profile that ours is derived from, if ours is among these files.
  static func base(in files: Files) -> String? {
    let lines = files[readmePath]?.content.lines ?? []
    guard let line = lines.first(where: { $0.starts(with: basePrefix.utf8) }) else { return nil }
    return String(lossy: line.dropFirst(basePrefix.utf8.count))
  }

  /// Makes the files of our profile.
  ///
  /// - Parameters:
  ///   - base: The id of the profile that ours is derived from.
  ///   - templates: That profile's files, by their paths.
  ///   - original: The configuration that it generates.
  ///   - wanted: The configuration that ours must generate.
  /// - Returns: The files by their paths, or nil if a template has a form that setup cannot follow.
  static func files(
    basedOn base: String,
    templates: Files,
    turning original: PAMConfiguration,
    into wanted: PAMConfiguration
  ) -> Files? {
    var files = Files()
    for (path, template) in templates {
      let name = path.lastComponent
      guard stackNames.contains(name) else {
        files["\(folder)/\(name)"] = FileImage(content: template.content, mode: template.mode, link: path)
        continue
      }
      let edit = AuthselectTemplateEdit(name: name, original: original, wanted: wanted)
      guard let content = edit.applied(to: template) else { return nil }
      files["\(folder)/\(name)"] = FileImage(content: content)
    }

    let readme = """
      Fingerprint or password (fingerkey)

      `fingerkey setup` writes this profile, and `fingerkey setup --undo` removes it. Edits are lost.

      \(basePrefix)\(base)

      """
    files[readmePath] = FileImage(content: Array(readme.utf8))
    return files
  }
}
