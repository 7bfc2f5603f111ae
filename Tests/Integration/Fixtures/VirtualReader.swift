import FingerKeyCore
import FingerKeySystem
import Glibc

/// Sends touches to one of libfprint's virtual readers. A reader listens only while it is claimed.
struct VirtualReader {
  enum Model: String {
    /// Keeps templates on its chip, and compares a touch with all of a user's fingers.
    case chip = "FP_VIRTUAL_DEVICE_STORAGE"
    /// Has no storage, and compares a touch with one finger.
    case plain = "FP_VIRTUAL_DEVICE"
  }

  /// The path of the reader's socket.
  let path: String

  /// Touches the reader. Equal words are the same finger.
  func touch(_ finger: String) throws {
    try send("SCAN " + finger)
  }

  /// The reader takes one command from each connection, and then closes that connection.
  func send(_ command: String) throws {
    let descriptor = socket(AF_UNIX, CInt(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    defer { close(descriptor) }
    var timeout = timeval(tv_sec: 20, tv_usec: 0)
    let timeoutSize = socklen_t(MemoryLayout<timeval>.size)
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &timeout, timeoutSize)

    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }
    let connectResult = withUnsafeBytes(of: address) { bytes in
      let socketAddress = bytes.baseAddress?.assumingMemoryBound(to: sockaddr.self)
      return connect(descriptor, socketAddress, socklen_t(bytes.count))
    }
    guard connectResult == 0 else { throw Errno() }

    let sentCount = Glibc.send(descriptor, command, command.utf8.count, CInt(MSG_NOSIGNAL))
    guard sentCount > 0 else { throw Errno() }
    var byte: UInt8 = 0
    guard read(descriptor, &byte, 1) == 0 else { throw Errno() }
  }
}
