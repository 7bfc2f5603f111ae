import FingerKeyCore
import Glibc

/// An open file or directory. Opening never blocks, even if the path names a pipe or a device.
package struct File: ~Copyable {
  /// The most bytes that `text(at:in:)` reads.
  private static let shortTextLimit: Int = 8 * 1024
  private static let blockSize: Int = 64 * 1024
  /// The size of the first buffer for a file that reports no size.
  private static let defaultSizeGuess: Int = 4 * 1024
  /// The factor by which a buffer grows when the file does not fit.
  private static let growthFactor: Int = 4

  package let descriptor: CInt

  /// Opens a file (`openat`). Only its owner can read or write a file that this creates.
  ///
  /// - Parameters:
  ///   - path: The file to open.
  ///   - directory: The directory at which a relative path starts.
  ///   - flags: The flags of `open`. `O_CLOEXEC`, `O_NONBLOCK` and `O_NOCTTY` are always added.
  package init(
    _ path: String,
    in directory: CInt = AT_FDCWD,
    flags: CInt = O_RDONLY
  ) throws(Errno) {
    let allFlags = flags | O_CLOEXEC | O_NONBLOCK | O_NOCTTY
    let ownerOnly: mode_t = S_IRUSR | S_IWUSR
    let descriptor = openat(directory, path, allFlags, ownerOnly)
    guard descriptor >= 0 else { throw Errno() }
    self.descriptor = descriptor
  }

  deinit {
    close(descriptor)
  }

  // MARK: Reading by path

  package static func exists(at path: String) -> Bool {
    access(path, F_OK) == 0
  }

  /// Reads a file that holds one short value.
  ///
  /// - Returns: The text without its final newline, or nil if the file cannot be read.
  package static func text(at path: String, in directory: CInt = AT_FDCWD) -> String? {
    guard let file = try? File(path, in: directory) else { return nil }
    guard let contents = try? file.read(limit: shortTextLimit) else { return nil }
    var text = contents.revealText()
    if text.last == "\n" {
      text.removeLast()
    }
    return text
  }

  /// Reads a symbolic link.
  ///
  /// - Returns: Where the link points, or nil if the path is not a link that can be read.
  package static func destination(ofLink path: String, in directory: CInt = AT_FDCWD) -> String? {
    var buffer = [CChar](repeating: 0, count: Int(PATH_MAX))
    let length = readlinkat(directory, path, &buffer, buffer.count)
    guard length > 0 else { return nil }
    let bytes = buffer.prefix(length).map(UInt8.init(bitPattern:))
    return String(decoding: bytes, as: UTF8.self)
  }

  /// The path of a program that is installed in the same folder as the running one.
  package static func pathBesideOwnProgram(_ name: String) -> String {
    let ownPath = destination(ofLink: "/proc/self/exe") ?? ""
    let folder = ownPath.split(separator: "/", omittingEmptySubsequences: false).dropLast().joined(separator: "/")
    return folder + "/" + name
  }

  // MARK: Reading an open file

  /// The file's type, size, owner and times (`fstat`).
  package func status() throws(Errno) -> stat {
    var status = stat()
    guard fstat(descriptor, &status) == 0 else { throw Errno() }
    return status
  }

  /// Reads all of a regular file.
  ///
  /// - Throws: `EFBIG` if it has more than `limit` bytes, `EISDIR` for a directory, `EINVAL` for anything else that is
  ///   not a regular file, or the error of `read`.
  package func read(limit: Int) throws(Errno) -> Secret {
    let status = try status()
    let fileType = status.st_mode & S_IFMT
    if fileType == S_IFDIR { throw Errno(EISDIR) }
    if fileType != S_IFREG { throw Errno(EINVAL) }

    // The size is only a first guess. Files under /proc report none, and those under /sys report a whole page.
    let sizeGuess = status.st_size > 0 ? status.st_size : Self.defaultSizeGuess
    var expectedSize = min(sizeGuess, limit)
    var contents = Secret([])
    while true {
      // Asking for one more byte shows whether the file ends where it is expected to.
      contents = try readMore(after: contents, upTo: expectedSize + 1)
      if contents.count <= expectedSize { return contents }
      if expectedSize >= limit { throw Errno(EFBIG) }
      expectedSize = min(expectedSize * Self.growthFactor, limit)
    }
  }

  /// Reads the next 64 KiB. The result is empty at the end of the file.
  package func readBlock() throws(Errno) -> Secret {
    try readMore(after: Secret([]), upTo: Self.blockSize)
  }

  /// Returns `start` followed by the next bytes of the file, up to `size` bytes in total.
  private func readMore(after start: Secret, upTo size: Int) throws(Errno) -> Secret {
    try Secret(capacity: size) { buffer throws(Errno) in
      start.withBytes { buffer.copyMemory(from: $0) }
      var total = start.count
      while total < size {
        let freeSpace = buffer.baseAddress?.advanced(by: total)
        let received = Glibc.read(descriptor, freeSpace, size - total)
        if received == 0 { break }
        if received > 0 {
          total += received
        } else if errno != EINTR {
          throw Errno()
        }
      }
      return total
    }
  }

  // MARK: Reading a directory

  /// Lists the names in a directory, sorted, without `.` and `..`.
  package func entries() throws(Errno) -> [String] {
    // The stream takes over its descriptor and moves its position, so it gets one of its own.
    let streamDescriptor = openat(descriptor, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    guard streamDescriptor >= 0 else { throw Errno() }
    guard let stream = fdopendir(streamDescriptor) else {
      let error = Errno()
      close(streamDescriptor)
      throw error
    }
    defer { closedir(stream) }

    var names: [String] = []
    while true {
      // `readdir` returns nil both at the end and on an error. Only `errno` shows which it was.
      errno = 0
      guard let entry = readdir(stream) else { break }
      names.append(Self.name(of: entry))
    }
    guard errno == 0 else { throw Errno() }
    return names.filter(\.isPathComponent).sorted()
  }

  private static func name(of entry: UnsafePointer<dirent>) -> String {
    // SAFETY: an entry is only as long as its name, so the name is read in place and the entry is never copied whole.
    let offset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
    let start = UnsafeRawPointer(entry) + offset
    return String(cString: start.assumingMemoryBound(to: CChar.self))
  }
}
