import FingerKeyCore
import FingerKeySystem
import Glibc

/// The finger's side of one of libfprint's virtual readers. It listens only while it is claimed.
struct VirtualReader {
  enum Model: String {
    /// Keeps templates on its chip, and compares a touch with all of a user's fingers.
    case chip = "FP_VIRTUAL_DEVICE_STORAGE"
    /// Has no storage, and compares a touch with one finger.
    case plain = "FP_VIRTUAL_DEVICE"
  }

  let path: String

  /// Equal words are the same finger.
  func touch(_ finger: String) throws { try send("SCAN " + finger) }

  /// The reader takes one command from each connection, and hangs up once it has it.
  func send(_ command: String) throws {
    let descriptor = socket(AF_UNIX, CInt(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    defer { close(descriptor) }
    var (address, patience, byte) = (sockaddr_un(), timeval(tv_sec: 20, tv_usec: 0), UInt8(0))
    address.sun_family = sa_family_t(AF_UNIX)
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, socklen_t(MemoryLayout<timeval>.size))
    let connected = withUnsafeBytes(of: address) {
      connect(descriptor, $0.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t($0.count))
    }
    guard connected == 0, Glibc.send(descriptor, command, command.utf8.count, CInt(MSG_NOSIGNAL)) > 0,
      read(descriptor, &byte, 1) == 0
    else { throw Errno() }
  }
}
