import FingerKeyCore

/// Runs pam-auth-update on a copy of its files, so that its result can be shown and checked before it is applied.
enum PamAuthUpdate {
  private static let program: String = "/usr/sbin/pam-auth-update"
  /// A file in the scratch root.
  private static let debconfFile: String = "/debconf.conf"

  /// The function that runs the program.
  ///
  /// It is nil if the program is missing, or so old that it would ignore `--root` and change the real files.
  static var ifUsable: MachineState.ProfileUpdate? {
    guard let script = try? Disk.read(program) else { return nil }
    let source = String(lossy: script.content)
    guard source.containsIgnoringCase("'--root'") else { return nil }
    return run
  }

  private static func run(on files: Files, arguments: [String]) throws(SetupError) -> Files {
    let root = try ScratchRoot()
    defer { root.remove() }
    try root.makeFolders()

    let managedFiles = files.filter { PamAuthUpdateFiles.isManaged($0.key) }
    for (path, file) in managedFiles {
      try root.write(file.content, to: path)
    }
    try root.write(debconfSettings(in: root), to: debconfFile)

    _ = try root.run(
      program,
      arguments: ["--root", root.path, "--package"] + arguments,
      environment: ["DEBIAN_FRONTEND=noninteractive", "DEBCONF_SYSTEMRC=" + root.path + debconfFile])

    var writtenPaths = Set(managedFiles.keys)
    writtenPaths.insert(PamAuthUpdateFiles.seenPath)
    var result = files
    for path in writtenPaths {
      guard let content = try root.read(path) else { continue }
      if let oldFile = files[path] {
        result[path] = oldFile.with(content: content)
      } else {
        result[path] = FileImage(content: content)
      }
    }
    return result
  }

  /// Gives debconf a database of its own.
  ///
  /// The real database may be locked by the apt that is removing this package. It may also hold a "yes" to
  /// overwriting local edits.
  private static func debconfSettings(in root: ScratchRoot) -> [UInt8] {
    let text = """
      Config: answers
      Templates: templates

      Name: answers
      Driver: File
      Filename: \(root.path)/answers.dat

      Name: templates
      Driver: File
      Filename: \(root.path)/templates.dat

      """
    return Array(text.utf8)
  }
}
