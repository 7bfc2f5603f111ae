import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// Reads and writes whole files.
package enum Disk {
  /// Makes the message for a failed operation from its path and the system's text for the error.
  typealias DiskFailureMessage = (_ path: String, _ error: String) -> Message

  private static let permissionBits: mode_t = 0o777

  /// The entries of a folder, without the hidden ones. The list is empty if the folder cannot be read.
  package static func names(in folder: String) -> [String] {
    guard let entries = try? File(folder).entries() else { return [] }
    return entries.filter { !$0.hasPrefix(".") }
  }

  /// The same entries as `names(in:)`, each with its folder.
  static func paths(in folder: String) -> [String] {
    names(in: folder).map { "\(folder)/\($0)" }
  }

  /// Reads a file, and follows a symbolic link.
  ///
  /// The default limit has to fit setup's record, which holds copies of the files that setup changes.
  ///
  /// - Returns: The file, or nil if `path` does not lead to a regular file.
  package static func read(_ path: String, mebibytes: Int = 16) throws(SetupError) -> FileImage? {
    do {
      return try readRegularFile(path, sizeLimit: mebibytes * 1024 * 1024)
    } catch {
      switch error.code {
      // Opening a socket gives ENXIO.
      case ENOENT, ENOTDIR, ELOOP, ENXIO:
        return nil
      case EFBIG:
        throw .failed(SetupMessage.fileTooLarge(path: path, mebibytes: mebibytes))
      default:
        throw .failed(SetupMessage.cannotRead(path: path, error: error.description))
      }
    }
  }

  /// Makes a new file, and returns once all of it is on the disk.
  static func create(_ file: FileImage, at path: String) throws(SetupError) {
    if let link = file.link {
      try checkWrite(symlink(link, path), to: path)
      return
    }

    let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    try checkWrite(descriptor, to: path)
    defer { close(descriptor) }

    var rest = file.content[...]
    while !rest.isEmpty {
      let count = rest.withUnsafeBytes { buffer in
        write(descriptor, buffer.baseAddress, buffer.count)
      }
      try checkWrite(count, to: path)
      rest = rest.dropFirst(count)
    }
    try checkWrite(fchmod(descriptor, file.mode), to: path)
    try checkWrite(fsync(descriptor), to: path)
  }

  /// Throws if the result of a system call is negative. Call it directly after that call, because it reads `errno`.
  static func check(
    _ result: some BinaryInteger,
    path: String,
    failure: DiskFailureMessage
  ) throws(SetupError) {
    guard result < 0 else { return }
    let cause = Errno()
    throw .failed(failure(path, cause.description))
  }

  private static func checkWrite(_ result: some BinaryInteger, to path: String) throws(SetupError) {
    try check(result, path: path, failure: SetupMessage.cannotWrite)
  }

  private static func readRegularFile(_ path: String, sizeLimit: Int) throws(Errno) -> FileImage? {
    let file = try File(path)
    let mode = try file.status().st_mode
    guard mode & S_IFMT == S_IFREG else { return nil }

    let content = try file.read(limit: sizeLimit)
    return FileImage(
      content: content.withBytes { Array($0) },
      mode: mode & permissionBits,
      link: File.destination(ofLink: path))
  }
}
