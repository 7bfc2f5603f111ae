import FingerKeyCore
import FingerKeySystem
import Glibc

/// Reads and writes whole files.
package enum Disk {
  /// Setup's record is read through here too, and it holds copies of the files that setup changes.
  private static let sizeLimit: Int = 16 << 20

  /// The entries of a folder, less hidden ones; none if it cannot be listed.
  package static func names(in folder: String) -> [String] {
    ((try? File(folder).entries()) ?? []).filter { !$0.hasPrefix(".") }
  }

  /// Nil if there is no regular file at `path`, or at the end of the link that is there.
  package static func read(_ path: String) throws(SetupError) -> FileImage? {
    do throws(Errno) {
      let file = try File(path)
      let mode = try file.status().st_mode
      guard mode & S_IFMT == S_IFREG else { return nil }
      let content = try file.read(limit: sizeLimit).withBytes { Array($0) }
      return FileImage(content: content, mode: mode & 0o777, link: File.destination(ofLink: path))
    } catch {
      if error.code == EFBIG { throw .failed("Cannot read \(path): it is over \(sizeLimit >> 20) MiB") }
      guard [ENOENT, ENOTDIR, ELOOP].contains(error.code) else { throw .failed("Cannot read \(path): \(error)") }
      return nil
    }
  }

  /// Makes a new file, and returns once all of it is on the disk.
  static func create(_ file: FileImage, at path: String) throws(SetupError) {
    if let link = file.link { return try check(symlink(link, path), "write", path) }
    let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    try check(descriptor, "write", path)
    defer { close(descriptor) }
    var rest = file.content[...]
    while !rest.isEmpty {
      let count = rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
      try check(count, "write", path)
      rest = rest.dropFirst(count)
    }
    try check(fchmod(descriptor, file.mode), "write", path)
    try check(fsync(descriptor), "write", path)
  }

  static func check(_ result: some BinaryInteger, _ verb: String, _ path: String) throws(SetupError) {
    guard result < 0 else { return }
    let cause = Errno()
    throw .failed("Cannot \(verb) \(path): \(cause)")
  }
}
