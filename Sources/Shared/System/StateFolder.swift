import Glibc

/// A folder in which the user's own programs keep small texts between logins.
package struct StateFolder: Sendable {
  private static let fileSizeLimit: Int = 1024 * 1024

  private let path: String

  package init(path: String) {
    self.path = path
  }

  /// fingerkey's folder in `XDG_STATE_HOME`. It is nil if the environment names no home.
  package static var ofUser: StateFolder? {
    if let stateHome = environmentVariable("XDG_STATE_HOME") {
      return StateFolder(path: stateHome + "/fingerkey")
    }
    guard let home = environmentVariable("HOME") else { return nil }
    return StateFolder(path: home + "/.local/state/fingerkey")
  }

  /// The lines of a file. A file that cannot be read has none.
  package func lines(of name: String) -> [String] {
    guard let file = try? File("\(path)/\(name)") else { return [] }
    guard let contents = try? file.read(limit: Self.fileSizeLimit) else { return [] }
    return contents.revealText().split(separator: "\n").map(String.init)
  }

  /// Replaces the contents of a file.
  package func write(lines: [String], to name: String) throws(Errno) {
    create()
    let file = try File("\(path)/\(name)", flags: O_WRONLY | O_CREAT | O_TRUNC)
    let text = lines.map { $0 + "\n" }.joined()
    let written = Glibc.write(file.descriptor, text, text.utf8.count)
    guard written >= 0 else { throw Errno() }
  }

  /// Marks the folder as being in use (`flock`), until the result is destroyed or the process ends. It never waits.
  package func hold() throws(Errno) -> File {
    create()
    let folder = try File(path, flags: O_DIRECTORY)
    guard flock(folder.descriptor, LOCK_SH | LOCK_NB) == 0 else { throw Errno() }
    return folder
  }

  /// Blocks until no program holds the folder.
  package func waitUntilReleased() {
    guard let folder = try? File(path, flags: O_DIRECTORY) else { return }
    while flock(folder.descriptor, LOCK_EX) != 0, errno == EINTR {}
  }

  /// Creates the folder and its parents. A failure shows when the folder is opened.
  private func create() {
    var ancestor = ""
    for component in path.split(separator: "/") {
      ancestor += "/" + component
      mkdir(ancestor, S_IRWXU)
    }
  }
}
