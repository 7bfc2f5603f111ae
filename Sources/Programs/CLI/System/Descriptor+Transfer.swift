import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

// Reading and writing do not use the C library's buffers, so that no secret stays in one.

extension Descriptor {
  /// Where a read stops.
  enum ReadBoundary {
    case newline
    case end
  }

  /// The time-out with which `poll` waits without a limit.
  private static let noTimeout: CInt = -1

  /// Whether the system call that has just failed may work if it is repeated.
  private static var errorIsTemporary: Bool {
    errno == EINTR || errno == EAGAIN
  }

  // MARK: Writing

  /// Writes each of `lines` with a newline after it.
  func write(lines: [String]) throws(Errno) {
    let endedLines = lines.map { $0 + "\n" }
    try write(endedLines.joined())
  }

  func write(_ text: String) throws(Errno) {
    try write(Secret(text))
  }

  /// Blocks until all of `secret` is written.
  func write(_ secret: Secret) throws(Errno) {
    try secret.withBytes { bytes throws(Errno) in
      guard let start = bytes.baseAddress else { return }
      var written = 0
      while written < bytes.count {
        let count = Glibc.write(number, start + written, bytes.count - written)
        if count >= 0 {
          written += count
        } else if Self.errorIsTemporary {
          _ = poll(for: POLLOUT, milliseconds: Self.noTimeout)
        } else {
          throw Errno()
        }
      }
    }
  }

  // MARK: Reading

  /// Whether a read would return at once.
  var hasInput: Bool {
    poll(for: POLLIN, milliseconds: 0)
  }

  /// Reads up to `boundary` and no further. A newline that ends the read is not part of the result.
  ///
  /// - Returns: The bytes, or nil as soon as there are more than `limit`.
  /// - Throws: `Refusal.stopped` if the task is cancelled or the deadline passes, and `CommandFailure` if the read fails.
  @EventLoop
  func read(
    upTo boundary: ReadBoundary,
    limit: Int,
    until deadline: Duration? = nil
  ) async throws -> Secret? {
    // The extra byte shows whether the input is longer than the limit.
    let capacity = limit + 1
    let buffer = UnsafeMutablePointer<UInt8>.allocate(capacity: capacity)
    defer {
      explicit_bzero(buffer, capacity)
      buffer.deallocate()
    }

    var filled = 0
    while filled < capacity {
      guard await waitForInput(until: deadline) else { throw Refusal.stopped }
      // A line is read byte by byte, so that nothing after it is consumed.
      let wanted = boundary == .newline ? 1 : capacity - filled
      let count = Glibc.read(number, buffer + filled, wanted)
      if count < 0 {
        if Self.errorIsTemporary { continue }
        throw CommandFailure(CommandMessage.inputUnreadable(error: Errno().description))
      }
      if count == 0 { break }
      if boundary == .newline, buffer[filled] == UInt8(ascii: "\n") { break }
      filled += count
    }
    if filled > limit { return nil }
    return Secret(UnsafeBufferPointer(start: buffer, count: filled))
  }

  /// Waits until there is input. Returns false if the task is cancelled or the deadline passes first.
  @EventLoop
  func waitForInput(until deadline: Duration? = nil) async -> Bool {
    let events = Mailbox<Void>()
    // Ctrl-C empties a terminal's input. So the input that woke the loop may be gone, and a read would then block.
    while !Task.isCancelled, !hasInput {
      let watch = Watch(readable: number) { events.post(()) }
      // A regular file cannot be watched, and reading it does not block.
      guard let watch else { break }
      defer { watch.cancel() }
      if await events.next(until: deadline) == nil { return false }
    }
    return !Task.isCancelled
  }

  /// Returns whether `event` happens within the given time.
  private func poll(for event: CInt, milliseconds: CInt) -> Bool {
    var request = pollfd(
      fd: number,
      events: Int16(truncatingIfNeeded: event),
      revents: 0)
    return Glibc.poll(&request, 1, milliseconds) > 0
  }
}
