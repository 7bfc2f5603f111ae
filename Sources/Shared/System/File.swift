import FingerKeyCore
import Glibc

/// A C library error.
package struct Errno: Error, Equatable, CustomStringConvertible {
  package let code: CInt

  package init(_ code: CInt = errno) { self.code = code }

  package var description: String { String(cString: strerror(code)) }
}

/// An open file or directory. Opening never blocks, whatever the name turns out to be.
package struct File: ~Copyable {
  package let descriptor: CInt

  /// `flags` are those of `open`, beside close-on-exec. A file that it creates is for its owner alone.
  package init(_ path: String, in directory: CInt = AT_FDCWD, flags: CInt = O_RDONLY) throws(Errno) {
    let descriptor = openat(directory, path, flags | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0o600)
    guard descriptor >= 0 else { throw Errno() }
    self.descriptor = descriptor
  }

  deinit { close(descriptor) }

  package static func exists(at path: String) -> Bool { access(path, F_OK) == 0 }

  /// The text of a file that holds one short value, less the line end. Nil if it cannot be read.
  package static func text(at path: String, in directory: CInt = AT_FDCWD) -> String? {
    guard var text = try? File(path, in: directory).read(limit: 8192).revealText() else { return nil }
    if text.last == "\n" { text.removeLast() }
    return text
  }

  /// Where a symbolic link points. Nil if it is no link.
  package static func destination(ofLink path: String, in directory: CInt = AT_FDCWD) -> String? {
    var buffer = [CChar](repeating: 0, count: Int(PATH_MAX))
    let count = readlinkat(directory, path, &buffer, buffer.count)
    return count > 0 ? String(decoding: buffer[..<count].map(UInt8.init(bitPattern:)), as: UTF8.self) : nil
  }

  package func status() throws(Errno) -> stat {
    var status = stat()
    guard fstat(descriptor, &status) == 0 else { throw Errno() }
    return status
  }

  /// All of a regular file. More than `limit` bytes is `EFBIG`.
  package func read(limit: Int) throws(Errno) -> Secret {
    let status = try status()
    guard status.st_mode & S_IFMT == S_IFREG else { throw Errno(status.st_mode & S_IFMT == S_IFDIR ? EISDIR : EINVAL) }
    // The size is only a first guess. Files under /proc claim to be empty, and those under /sys to fill a page.
    var room = min(status.st_size > 0 ? status.st_size : 4096, limit)
    var contents = Secret([])
    while true {
      contents = try reading(after: contents, upTo: room + 1)
      if contents.count <= room { return contents }
      guard room < limit else { throw Errno(EFBIG) }
      room = min(room * 4, limit)
    }
  }

  /// The next 64 KiB. Empty at the end of the file.
  package func readBlock() throws(Errno) -> Secret { try reading(after: Secret([]), upTo: 64 << 10) }

  /// `start` and what follows it in the file, up to `size` bytes in all.
  private func reading(after start: Secret, upTo size: Int) throws(Errno) -> Secret {
    try Secret(capacity: size) { buffer throws(Errno) in
      start.withBytes { buffer.copyMemory(from: $0) }
      var count = start.count
      while count < size {
        let got = Glibc.read(descriptor, buffer.baseAddress?.advanced(by: count), size - count)
        if got == 0 { break }
        if got > 0 { count += got } else if errno != EINTR { throw Errno() }
      }
      return count
    }
  }

  /// A directory's entries, sorted.
  package func entries() throws(Errno) -> [String] {
    guard let stream = fdopendir(openat(descriptor, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC)) else { throw Errno() }
    defer { closedir(stream) }
    var names: [String] = []
    while true {
      errno = 0
      guard let entry = readdir(stream) else { break }
      // SAFETY: an entry is only as long as its name, so the name is read in place and never copied whole.
      let offset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
      names.append(String(cString: (UnsafeRawPointer(entry) + offset).assumingMemoryBound(to: CChar.self)))
    }
    guard errno == 0 else { throw Errno() }
    return names.filter(\.isPathComponent).sorted()
  }
}
