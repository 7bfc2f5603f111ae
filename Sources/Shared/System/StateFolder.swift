import Glibc

/// A folder in which the user's own programs keep small texts between logins.
package struct StateFolder: Sendable {
  /// A mark that the folder is in use.
  ///
  /// It is not a `File`, because an optimized build of Swift 6.3 may close a `File?` that is never read at once.
  package struct Hold: Sendable {
    fileprivate let descriptor: CInt

    /// Removes the mark. Call this once.
    package func release() {
      close(descriptor)
    }
  }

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

  /// Marks the folder as being in use (`flock`), until the result is released or the process ends. It never waits.
  ///
  /// - Returns: Nil if the folder cannot be marked.
  package func hold() -> Hold? {
    create()
    let descriptor = open(path, O_DIRECTORY | O_CLOEXEC)
    guard descriptor >= 0 else { return nil }
    guard flock(descriptor, LOCK_SH | LOCK_NB) == 0 else {
      close(descriptor)
      return nil
    }
    return Hold(descriptor: descriptor)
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
