import FingerKeySystem
import Glibc

/// An open file descriptor. This type does not own it, and closes it only when asked to.
struct Descriptor: Sendable {
  static let input: Descriptor = Descriptor(number: STDIN_FILENO)
  static let output: Descriptor = Descriptor(number: STDOUT_FILENO)
  static let error: Descriptor = Descriptor(number: STDERR_FILENO)

  let number: CInt

  /// Opens /dev/null in place of each standard descriptor that the caller has closed.
  ///
  /// Otherwise the bus connection would get that number, and a token could be written to it.
  static func reserveStandardNumbers() {
    for standard in [input, output, error] where !standard.isOpen {
      // `open` returns the lowest free number.
      _ = open("/dev/null", O_RDONLY)
    }
  }

  /// Creates a pipe. A child inherits neither end unless it is given one.
  static func pipe() throws(Errno) -> (reading: Descriptor, writing: Descriptor) {
    var ends: [CInt] = [-1, -1]
    guard Glibc.pipe(&ends) == 0 else { throw Errno() }
    for end in ends {
      _ = fcntl(end, F_SETFD, FD_CLOEXEC)
    }
    let reading = Descriptor(number: ends[0])
    let writing = Descriptor(number: ends[1])
    return (reading, writing)
  }

  private var isOpen: Bool {
    fcntl(number, F_GETFD) >= 0
  }

  var isTerminal: Bool {
    isatty(number) == 1
  }

  /// Whether this is a terminal that understands escape sequences.
  var supportsEscapes: Bool {
    isTerminal && environmentVariable("TERM") != "dumb"
  }

  /// Whether this is a pipe, a socket or a file, and not a device such as a terminal or /dev/null.
  var isPiped: Bool {
    var status = stat()
    guard fstat(number, &status) == 0 else { return false }
    return status.st_mode & S_IFMT != S_IFCHR
  }

  func close() {
    Glibc.close(number)
  }
}
