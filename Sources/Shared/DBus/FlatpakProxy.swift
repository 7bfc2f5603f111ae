internal import CFingerKeySystemd
import FingerKeySystem
import Glibc

/// Connects sd-bus to the proxy through which a Flatpak app reaches the system bus.
///
/// sd-bus sends all its authentication lines at once. xdg-dbus-proxy before 0.1.6 closes the connection if the last
/// one, `BEGIN`, arrives before the bus has answered the others. So sd-bus writes its lines to a temporary socket, they
/// are passed on in two steps, and the real socket then takes the place of the temporary one.
enum FlatpakProxy {
  private static let infoPath: String = "/.flatpak-info"
  private static let socketPath: String = "/run/dbus/system_bus_socket"
  private static let lineEnd: String = "\r\n"
  private static let beginLine: String = "BEGIN" + lineEnd
  private static let acceptancePrefix: String = "OK "
  /// Each side's authentication lines are much shorter than this.
  private static let bufferSize: Int = 1024
  private static let timeout: Duration = .seconds(5)
  private static let pauseMicroseconds: useconds_t = 250

  /// Whether this process is a Flatpak app that has the system bus address which Flatpak gave it.
  static var isInUse: Bool {
    guard environmentVariable("DBUS_SYSTEM_BUS_ADDRESS") == "unix:path=" + socketPath else { return false }
    return File.exists(at: infoPath)
  }

  /// Starts a new `sd_bus` (`sd_bus_start`). It blocks until the bus has accepted this process, for up to 5 s.
  static func start(_ bus: OpaquePointer?) throws(BusError) {
    let proxy = try Socket(connectingTo: socketPath)

    var pair: [CInt] = [-1, -1]
    guard socketpair(AF_UNIX, Socket.type, 0, &pair) == 0 else { throw BusError(errno: errno) }
    let busDescriptor = pair[0]
    let temporary = Socket(taking: pair[1])
    // SAFETY: sd-bus owns the descriptor once this call has succeeded.
    guard sd_bus_set_fd(bus, busDescriptor, busDescriptor) >= 0 else {
      close(busDescriptor)
      throw .closed
    }
    try BusError.check(sd_bus_start(bus))

    let lines = try temporary.peek()
    guard lines.hasSuffix(beginLine) else { throw .malformed }
    try proxy.send(String(lines.dropLast(beginLine.count)))
    try waitForAcceptance(from: proxy)
    try proxy.send(beginLine)

    guard dup2(proxy.descriptor, busDescriptor) >= 0 else { throw BusError(errno: errno) }
    // `dup2` has cleared this flag.
    guard fcntl(busDescriptor, F_SETFD, FD_CLOEXEC) == 0 else { throw BusError(errno: errno) }
  }

  /// Waits for the bus's last answer. The answers stay in the socket for sd-bus, so `poll` cannot wait for more.
  private static func waitForAcceptance(from proxy: borrowing Socket) throws(BusError) {
    let deadline = timeSinceBoot() + timeout
    while timeSinceBoot() < deadline {
      let answers = try proxy.peek()
      if isAcceptance(answers) { return }
      usleep(pauseMicroseconds)
    }
    throw BusError(errno: ETIMEDOUT)
  }

  private static func isAcceptance(_ answers: String) -> Bool {
    guard answers.hasSuffix(lineEnd) else { return false }
    let lines = answers.split(whereSeparator: \.isNewline)
    return lines.contains { $0.hasPrefix(acceptancePrefix) }
  }

  /// A local stream socket that never blocks.
  private struct Socket: ~Copyable {
    static let type: CInt = CInt(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue)

    let descriptor: CInt

    init(taking descriptor: CInt) {
      self.descriptor = descriptor
    }

    init(connectingTo path: String) throws(BusError) {
      var address = sockaddr_un()
      address.sun_family = sa_family_t(AF_UNIX)
      withUnsafeMutableBytes(of: &address.sun_path) { buffer in
        buffer.copyBytes(from: path.utf8.prefix(buffer.count - 1))
      }

      let descriptor = socket(AF_UNIX, Self.type, 0)
      guard descriptor >= 0 else { throw BusError(errno: errno) }
      let status = withUnsafeBytes(of: address) { bytes in
        // SAFETY: `connect` takes every kind of address as a `sockaddr`, and reads only the given size.
        connect(descriptor, bytes.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t(bytes.count))
      }
      guard status == 0 else {
        let error = BusError(errno: errno)
        close(descriptor)
        throw error
      }
      self.descriptor = descriptor
    }

    deinit {
      close(descriptor)
    }

    /// Returns the text that has arrived so far, and leaves it in the socket.
    func peek() throws(BusError) -> String {
      var buffer = [UInt8](repeating: 0, count: bufferSize)
      let count = recv(descriptor, &buffer, buffer.count, CInt(MSG_PEEK))
      if count > 0 { return String(decoding: buffer.prefix(count), as: UTF8.self) }
      if count == 0 { throw .closed }
      guard errno == EAGAIN else { throw BusError(errno: errno) }
      return ""
    }

    func send(_ text: String) throws(BusError) {
      let bytes = Array(text.utf8)
      let count = Glibc.send(descriptor, bytes, bytes.count, CInt(MSG_NOSIGNAL))
      guard count == bytes.count else { throw .closed }
    }
  }
}
