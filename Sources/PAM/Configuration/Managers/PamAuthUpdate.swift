import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// Runs pam-auth-update on a copy of its files, so that its result can be shown and checked before it is applied.
package enum PamAuthUpdate {
  private static let program: String = "/usr/sbin/pam-auth-update"
  /// Two files in the scratch root.
  private static let debconfFile: String = "/debconf.conf"
  private static let outputFile: String = "/output"

  /// The function that runs the program.
  ///
  /// It is nil if the program is missing, or so old that it would ignore `--root` and change the real files.
  package static var ifUsable: SetupPlanner.ProfileUpdate? {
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

    try runProgram(arguments: arguments, in: root)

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

  /// Runs the program to its end. If it fails, the error quotes the last line of its output.
  private static func runProgram(arguments: [String], in root: ScratchRoot) throws(SetupError) {
    let child: ChildProcess
    do {
      child = try start(arguments: arguments, in: root)
    } catch {
      throw .failed(SetupMessage.cannotRun(path: program, error: error.description))
    }
    if child.wait() == .exited(0) { return }

    let output = try root.read(outputFile) ?? []
    let lastLine = output.lines.last { !$0.isEmpty } ?? []
    throw .failed(SetupMessage.pamAuthUpdateFailed(output: String(lossy: lastLine)))
  }

  private static func start(
    arguments: [String],
    in root: ScratchRoot
  ) throws(Errno) -> ChildProcess {
    let input = try File("/dev/null")
    let output = try File(root.path + outputFile, flags: O_WRONLY | O_CREAT)
    // The child inherits the blocked signals, so that Ctrl-C does not stop it half way.
    return try ChildProcess(
      path: program,
      arguments: [program, "--root", root.path, "--package"] + arguments,
      environment: [
        "PATH=/usr/sbin:/usr/bin:/sbin:/bin",
        "DEBIAN_FRONTEND=noninteractive",
        "DEBCONF_SYSTEMRC=" + root.path + debconfFile,
      ],
      descriptors: [
        STDIN_FILENO: input.descriptor,
        STDOUT_FILENO: output.descriptor,
        STDERR_FILENO: output.descriptor,
      ],
      signals: .inherited)
  }
}
