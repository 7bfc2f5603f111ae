import CFingerKeyPAMModule

var lastError: Int32 { __errno_location().pointee }

/// Opens an existing file so that it cannot block, become the controlling terminal or reach the host's children.
func openQuietly(_ path: Bytes, _ access: Int32) -> Int32? {
  let descriptor = __open_2(path.cString, access | O_CLOEXEC | O_NOCTTY | O_NONBLOCK)
  return descriptor >= 0 ? descriptor : nil
}

/// At most `limit` bytes from the start of a file. Nil if it cannot be read.
func readStart(of path: String, limit: Int) -> Bytes? {
  guard let descriptor = openQuietly(Bytes(path.utf8), O_RDONLY) else { return nil }
  defer { close(descriptor) }
  var bytes: Bytes = []
  var block = Bytes(repeating: 0, count: 4096)
  while bytes.count < limit {
    let count = read(descriptor, &block, min(4096, limit - bytes.count))
    if count == 0 { break }
    if count > 0 { bytes += block[..<count] } else if lastError != EINTR { return nil }
  }
  return bytes
}

/// Writes to the journal directly, since `pam_syslog` is variadic and Swift cannot call it.
func logWarning(_ sentence: String) {
  let lines: [String] = ["MESSAGE=" + sentence, "PRIORITY=4", "SYSLOG_FACILITY=10"]
  let fields = lines.compactMap { strdup(Bytes($0.utf8).cString) }
  defer { for field in fields { free(field) } }
  let vectors = fields.map { iovec(iov_base: $0, iov_len: Int(strlen($0))) }
  sd_journal_sendv(vectors, Int32(vectors.count))
}

/// A moment on the clock that goes on while the machine sleeps.
struct Deadline: Comparable {
  static let never: Deadline = Deadline(milliseconds: .max)
  static var now: Deadline { Deadline(seconds: 0) }

  private let milliseconds: Int64

  private init(milliseconds: Int64) { self.milliseconds = milliseconds }

  init(seconds: Int64, milliseconds: Int64 = 0) {
    var time = timespec()
    clock_gettime(CLOCK_BOOTTIME, &time)
    self.milliseconds = (Int64(time.tv_sec) + seconds) * 1000 + Int64(time.tv_nsec) / 1_000_000 + milliseconds
  }

  var hasPassed: Bool { self <= .now }

  /// Sleeps until this moment, until a descriptor is ready or until a signal handler has run.
  func wait(for descriptors: [pollfd]) {
    var descriptors = descriptors
    poll(&descriptors, nfds_t(descriptors.count), Int32(clamping: max(milliseconds - Self.now.milliseconds, 0)))
  }

  static func < (left: Deadline, right: Deadline) -> Bool { left.milliseconds < right.milliseconds }
}

extension pollfd {
  init(_ descriptor: Int32, for events: Int32) {
    self.init(fd: descriptor, events: Int16(truncatingIfNeeded: events), revents: 0)
  }
}
