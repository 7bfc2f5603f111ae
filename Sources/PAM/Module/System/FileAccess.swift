import CFingerKeyPAMModule

private let readBlockSize: Int = 4096

/// The value of `errno`.
var lastError: Int32 {
  __errno_location().pointee
}

/// Whether the last read or write failed only because it would have blocked, or because a signal interrupted it.
var lastErrorIsTemporary: Bool {
  lastError == EAGAIN || lastError == EINTR
}

/// Opens an existing file so that it cannot block, become the controlling terminal or reach the host's children.
func openFile(_ path: Bytes, access: Int32) -> Int32? {
  let flags = access | O_NONBLOCK | O_NOCTTY | O_CLOEXEC
  let descriptor = __open_2(path.cString, flags)
  guard descriptor >= 0 else { return nil }
  return descriptor
}

/// Reads at most `limit` bytes from the start of a file.
///
/// - Returns: The bytes, or nil if the file cannot be read. `lastError` then has the reason.
func readStart(ofFile path: String, limit: Int) -> Bytes? {
  guard let descriptor = openFile(Bytes(path.utf8), access: O_RDONLY) else { return nil }
  defer { close(descriptor) }

  var content: Bytes = []
  var block = Bytes(repeating: 0, count: readBlockSize)
  while content.count < limit {
    let wanted = min(readBlockSize, limit - content.count)
    let count = read(descriptor, &block, wanted)
    if count == 0 { break }
    if count < 0 {
      if lastError == EINTR { continue }
      return nil
    }
    content += block[..<count]
  }
  return content
}

extension pollfd {
  init(_ descriptor: Int32, for events: Int32) {
    self.init(
      fd: descriptor,
      events: Int16(truncatingIfNeeded: events),
      revents: 0)
  }
}
