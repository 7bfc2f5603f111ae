import FingerKeyAgentProtocol
import FingerKeyCore
import FingerKeySystem
import Glibc

/// A Unix socket that carries the agent protocol. Nothing on it blocks, and every copy of a message is wiped.
@EventLoop
final class AgentSocket {
  /// The process at the other end. This has the layout of `struct ucred`, which Swift does not import.
  struct Peer {
    var pid: pid_t = 0
    var uid: uid_t = .max
    var gid: gid_t = .max
  }

  enum Failure: Error {
    /// The other end has closed, or the task was cancelled.
    case closed
    case timedOut
    case badSize
  }

  /// How long the other end may take over a message that has begun, whether it sends or receives it.
  private static let transferTimeout: Duration = .seconds(5)

  private let number: CInt

  init(taking number: CInt) {
    self.number = number
    _ = fcntl(number, F_SETFD, FD_CLOEXEC)
    _ = fcntl(number, F_SETFL, O_NONBLOCK)
  }

  /// Fails if nothing listens at `path`.
  convenience init?(connectingTo path: String) {
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    guard path.utf8.count < MemoryLayout.size(ofValue: address.sun_path) else { return nil }
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }

    self.init(taking: socket(AF_UNIX, CInt(SOCK_STREAM.rawValue), 0))
    let status = withUnsafeBytes(of: address) { bytes in
      // SAFETY: `connect` takes every kind of address through this type, and reads only the size that it is given.
      connect(number, bytes.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t(bytes.count))
    }
    guard status == 0 else { return nil }
  }

  deinit {
    close(number)
  }

  /// The peer, if it runs as our own user or as root.
  var trustedPeer: Peer? {
    var peer = Peer()
    var size = socklen_t(MemoryLayout<Peer>.size)
    guard getsockopt(number, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 else { return nil }
    guard peer.uid == getuid() || peer.uid == 0 else { return nil }
    return peer
  }

  /// Takes a connection that waits at a listening socket.
  func accept() -> AgentSocket? {
    let accepted = Glibc.accept(number, nil, nil)
    guard accepted >= 0 else { return nil }
    return AgentSocket(taking: accepted)
  }

  /// The watch must be cancelled before the next `receive` or `send`.
  func watch(for event: Watch.DescriptorEvent, _ handler: @escaping @EventLoop () -> Void) -> Watch? {
    Watch(number, for: event, handler)
  }

  /// Receives one message, which has to begin before the deadline.
  func receive(until deadline: Duration? = nil) async throws(Failure) -> Secret {
    // This goes through the loop even if there is input, so that a client that never pauses holds up no other.
    try await wait(for: .readable, until: deadline)
    let end = timeSinceBoot() + Self.transferTimeout
    let header = try await receive(count: AgentMessage.headerSize, until: end)
    guard let size = AgentMessage.size(inHeader: header.unprotectedBytes) else { throw .badSize }
    return try await receive(count: size, until: end)
  }

  func send(_ message: Secret) async throws(Failure) {
    let header = AgentMessage.header(forSize: message.count)
    let frame = Secret(capacity: header.count + message.count) { buffer in
      buffer.copyBytes(from: header)
      message.withBytes { UnsafeMutableRawBufferPointer(rebasing: buffer[header.count...]).copyMemory(from: $0) }
      return buffer.count
    }
    try await transfer(count: frame.count, when: .writable, until: timeSinceBoot() + Self.transferTimeout) { done in
      frame.withBytes { write(number, $0.baseAddress?.advanced(by: done), $0.count - done) }
    }
  }

  private func receive(count: Int, until deadline: Duration) async throws(Failure) -> Secret {
    let buffer = UnsafeMutablePointer<UInt8>.allocate(capacity: count)
    defer {
      explicit_bzero(buffer, count)
      buffer.deallocate()
    }
    try await transfer(count: count, when: .readable, until: deadline) { done in
      read(number, buffer + done, count - done)
    }
    return Secret(UnsafeBufferPointer(start: buffer, count: count))
  }

  /// Repeats a `read` or a `write` until it has moved `count` bytes. `step` gets the number that it has moved so far.
  private func transfer(
    count: Int,
    when event: Watch.DescriptorEvent,
    until deadline: Duration,
    step: @EventLoop (Int) -> Int
  ) async throws(Failure) {
    var done = 0
    while done < count {
      let moved = step(done)
      if moved > 0 {
        done += moved
      } else if moved < 0, errno == EAGAIN {
        try await wait(for: event, until: deadline)
      } else {
        throw .closed
      }
    }
  }

  private func wait(for event: Watch.DescriptorEvent, until deadline: Duration?) async throws(Failure) {
    let events = Mailbox<Void>()
    guard let watch = watch(for: event, { events.post(()) }) else { throw .closed }
    defer { watch.cancel() }
    let hasHappened = await events.next(until: deadline) != nil
    if Task.isCancelled { throw .closed }
    guard hasHappened else { throw .timedOut }
  }
}
