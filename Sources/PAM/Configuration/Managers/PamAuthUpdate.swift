import FingerKeyCore
import FingerKeySystem
import Glibc

/// Runs pam-auth-update on a scratch copy of its files, so that its result can be shown and checked before it counts.
package enum PamAuthUpdate {
  private static let program: String = "/usr/sbin/pam-auth-update"

  /// Nil if the program is missing, or so old that it would ignore `--root` and work on the real files.
  package static var ifUsable: Planner.Update? {
    guard let script = try? Disk.read(program),
      String(decoding: script.content, as: UTF8.self).containsIgnoringCase("'--root'")
    else { return nil }
    return run
  }

  private static func run(on files: Files, arguments: [String]) throws(SetupError) -> Files {
    // /run is in memory, so this works on a full disk.
    var template = Array("/run/fingerkey-setup.XXXXXX".utf8CString)
    try Disk.check(mkdtemp(&template) == nil ? -1 : 0, "make a folder in", "/run")
    let root = String(decoding: template.dropLast().map(UInt8.init(bitPattern:)), as: UTF8.self)
    let folders = [PAMConfiguration.localFolder, Planner.profileFolder, Planner.stateFolder]
    let tree = ["", "/etc", "/usr", "/usr/share", "/var", "/var/lib"].map { root + $0 } + folders.map { root + $0 }
    defer {
      for folder in tree.reversed() {
        for name in Disk.names(in: folder) { unlink("\(folder)/\(name)") }
        rmdir(folder)
      }
    }
    for folder in tree.dropFirst() { try Disk.check(mkdir(folder, 0o700), "make", folder) }
    let managed = files.filter { Planner.isManaged($0.key) }
    for (path, file) in managed { try Disk.create(FileImage(content: file.content), at: root + path) }
    try Disk.create(FileImage(content: Array(debconfSettings(in: root).utf8)), at: root + "/debconf.conf")

    try spawn(["--root", root, "--package"] + arguments, in: root)

    var result = files
    for path in Set(managed.keys).union([Planner.stateFolder + "/seen"]) {
      guard let written = try Disk.read(root + path) else { continue }
      result[path] = files[path]?.with(content: written.content) ?? FileImage(content: written.content)
    }
    return result
  }

  /// A database of its own: the real one may be locked by the apt that is removing us, or hold a "yes" to
  /// overwriting local edits.
  private static func debconfSettings(in root: String) -> String {
    let databases = ["answers", "templates"].map { "Name: \($0)\nDriver: File\nFilename: \(root)/\($0).dat\n" }
    return (["Config: answers\nTemplates: templates\n"] + databases).joined(separator: "\n")
  }

  private static func spawn(_ arguments: [String], in root: String) throws(SetupError) {
    let environment = [
      "PATH=/usr/sbin:/usr/bin:/sbin:/bin", "DEBIAN_FRONTEND=noninteractive", "DEBCONF_SYSTEMRC=\(root)/debconf.conf",
    ]
    let (argv, envp) = (([program] + arguments).map { strdup($0) }, environment.map { strdup($0) })
    defer { for text in argv + envp { free(text) } }
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0)
    posix_spawn_file_actions_addopen(&actions, 1, root + "/output", O_WRONLY | O_CREAT, 0o600)
    posix_spawn_file_actions_adddup2(&actions, 1, 2)
    var (child, status): (pid_t, Int32) = (0, -1)
    errno = posix_spawn(&child, program, &actions, nil, argv + [nil], envp + [nil])
    try Disk.check(-errno, "run", program)
    while waitpid(child, &status, 0) < 0, errno == EINTR {}
    guard status != 0 else { return }
    let said = try Disk.read(root + "/output")?.content.lines.last { !$0.isEmpty } ?? []
    throw .failed("pam-auth-update failed: \(String(decoding: said, as: UTF8.self))")
  }
}
