import FingerKeySystem
import Glibc

/// A connection to a Wayland compositor. Nothing on it blocks. The owner must call `close`.
@EventLoop
final class WaylandConnection {
  /// The object that every connection begins with, `wl_display`.
  static let display: UInt32 = 1
  private static let errorOpcode: UInt16 = 0
  private static let blockSize: Int = 4096

  private let socket: CInt
  private let readiness: Mailbox<Void> = Mailbox()
  private var unreadBytes: [UInt8] = []
  private var lastObject: UInt32 = display

  /// Fails if no compositor listens at `path`.
  init?(path: String) {
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    guard path.utf8.count < MemoryLayout.size(ofValue: address.sun_path) else { return nil }
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }

    let type = SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue
    let socket = Glibc.socket(AF_UNIX, CInt(type), 0)
    guard socket >= 0 else { return nil }
    let status = withUnsafePointer(to: address) { pointer in
      // SAFETY: `connect` takes every kind of address through this type, and reads only the size that it is given.
      let generic = UnsafeRawPointer(pointer).assumingMemoryBound(to: sockaddr.self)
      return connect(socket, generic, socklen_t(MemoryLayout<sockaddr_un>.size))
    }
    guard status == 0 else {
      Glibc.close(socket)
      return nil
    }
    self.socket = socket
  }

  /// Closes the connection. The compositor then destroys all of its objects.
  func close() {
    Glibc.close(socket)
  }

  /// The id for the next object that a request creates.
  func newObject() -> UInt32 {
    lastObject += 1
    return lastObject
  }

  /// Sends a request. After a failure the connection is shut down, so that `nextEvent` reports its end.
  func send(_ request: WaylandMessage) {
    let bytes = request.bytes
    let sentCount = Glibc.send(socket, bytes, bytes.count, CInt(MSG_NOSIGNAL))
    if sentCount != bytes.count {
      shutdown(socket, CInt(SHUT_RDWR))
    }
  }

  /// Waits for an event. The result is nil if the connection has failed, the deadline passes or the task is cancelled.
  func nextEvent(until deadline: Duration?) async -> WaylandMessage? {
    while true {
      do {
        if let event = try WaylandMessage.take(from: &unreadBytes) {
          let isError = event.object == Self.display && event.opcode == Self.errorOpcode
          return isError ? nil : event
        }
      } catch {
        return nil
      }
      guard await receiveBytes(until: deadline) else { return nil }
    }
  }

  private func receiveBytes(until deadline: Duration?) async -> Bool {
    readiness.clear()
    let watch = Watch(readable: socket) { self.readiness.post(()) }
    guard let watch else { return false }
    defer { watch.cancel() }
    guard await readiness.next(until: deadline) != nil else { return false }

    var block = [UInt8](repeating: 0, count: Self.blockSize)
    let count = read(socket, &block, block.count)
    guard count > 0 else { return false }
    unreadBytes += block.prefix(count)
    return true
  }
}
