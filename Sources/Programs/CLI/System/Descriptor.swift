import FingerKeyCore
import FingerKeySystem
import Glibc

/// Nil if the variable is unset or empty.
func environment(_ name: String) -> String? { getenv(name).flatMap { $0.pointee == 0 ? nil : String(cString: $0) } }

/// An open file, used without a buffer so that no secret lingers in one. It does not own the descriptor.
struct Descriptor: Sendable {
  enum Boundary {
    case newline, end
  }

  static let input: Descriptor = Descriptor(number: STDIN_FILENO)
  static let output: Descriptor = Descriptor(number: STDOUT_FILENO)
  static let error: Descriptor = Descriptor(number: STDERR_FILENO)

  let number: CInt

  /// If the caller closed one, the bus would get its number and a token could be written there.
  static func reserveStandardOnes() {
    for standard in [input, output, error] where fcntl(standard.number, F_GETFD) < 0 { _ = open("/dev/null", O_RDONLY) }
  }

  /// Neither end is inherited unless a child is given it.
  static func pipe() throws(Errno) -> (reading: Descriptor, writing: Descriptor) {
    var ends: [CInt] = [-1, -1]
    guard Glibc.pipe(&ends) == 0 else { throw Errno() }
    for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    return (Descriptor(number: ends[0]), Descriptor(number: ends[1]))
  }

  var isTerminal: Bool { isatty(number) == 1 }

  var takesEscapes: Bool { isTerminal && environment("TERM") != "dumb" }

  /// Whether it is a pipe, a socket or a file, rather than a device such as a terminal or /dev/null.
  var isPiped: Bool {
    var facts = stat()
    return fstat(number, &facts) == 0 && facts.st_mode & S_IFMT != S_IFCHR
  }

  func close() { Glibc.close(number) }

  func write(_ text: String) throws(Errno) { try write(Secret(text)) }

  func write(_ secret: Secret) throws(Errno) {
    try secret.withBytes { bytes throws(Errno) in
      var done = 0
      while let start = bytes.baseAddress, done < bytes.count {
        let count = Glibc.write(number, start + done, bytes.count - done)
        guard count >= 0 || errno == EINTR || errno == EAGAIN else { throw Errno() }
        if count < 0 { _ = isReady(for: POLLOUT, milliseconds: -1) } else { done += count }
      }
    }
  }

  /// Reads up to the boundary and no further. Nil as soon as there is more than `limit`. It can be cancelled.
  @EventLoop
  func read(upTo boundary: Boundary, limit: Int, until deadline: Duration? = nil) async throws -> Secret? {
    let buffer = UnsafeMutablePointer<UInt8>.allocate(capacity: limit + 1)
    defer {
      explicit_bzero(buffer, limit + 1)
      buffer.deallocate()
    }
    var filled = 0
    while filled <= limit {
      guard await waitForInput(until: deadline) else { throw Refusal.stopped }
      let count = Glibc.read(number, buffer + filled, boundary == .newline ? 1 : limit + 1 - filled)
      if count < 0, errno == EINTR || errno == EAGAIN { continue }
      guard count >= 0 else { throw Failure("The input could not be read (\(Errno())); check its source.") }
      if count == 0 || (boundary == .newline && buffer[filled] == UInt8(ascii: "\n")) {
        return Secret(UnsafeBufferPointer(start: buffer, count: filled))
      }
      filled += count
    }
    return nil
  }

  /// False if the task was cancelled or the deadline passed first.
  @EventLoop
  func waitForInput(until deadline: Duration? = nil) async -> Bool {
    let events = Mailbox<Bool>()
    // Ctrl-C empties a terminal's input, so what woke the loop may be gone, and a read would then block.
    while !Task.isCancelled, !isReady(for: POLLIN) {
      guard let watch = Watch(readable: number, { events.post(true) }) else { break }
      defer { watch.cancel() }
      guard await events.next(until: deadline) != nil else { return false }
    }
    return !Task.isCancelled
  }

  func isReady(for event: CInt, milliseconds: CInt = 0) -> Bool {
    var question = pollfd(fd: number, events: Int16(truncatingIfNeeded: event), revents: 0)
    return poll(&question, 1, milliseconds) > 0
  }
}
