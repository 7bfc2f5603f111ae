import Glibc

/// The Unix socket of `server.py`. Each request is one line on a connection of its own.
struct ServerSocket {
  private static let maximumReplySize: Int = 4096

  let path: String

  /// Sends a line, and returns the reply without its newline.
  func exchange(_ request: String) throws -> String {
    let descriptor = socket(AF_UNIX, CInt(SOCK_STREAM.rawValue), 0)
    defer { close(descriptor) }
    guard connectToServer(descriptor) else {
      throw NotesError("The server does not answer.")
    }
    let line = Array((request + "\n").utf8)
    let sentCount = send(descriptor, line, line.count, CInt(MSG_NOSIGNAL))
    guard sentCount == line.count else {
      throw NotesError("The server does not answer.")
    }
    var buffer = [UInt8](repeating: 0, count: Self.maximumReplySize)
    let receivedCount = recv(descriptor, &buffer, buffer.count, CInt(MSG_WAITALL))
    let reply = buffer.prefix(max(receivedCount, 0))
    return String(decoding: reply.dropLast(), as: UTF8.self)
  }

  private func connectToServer(_ descriptor: CInt) -> Bool {
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    withUnsafeMutableBytes(of: &address.sun_path) { field in
      // The last byte stays zero, to end the string.
      field.copyBytes(from: path.utf8.prefix(field.count - 1))
    }
    let status = withUnsafeBytes(of: address) { bytes in
      let pointer = bytes.baseAddress?.assumingMemoryBound(to: sockaddr.self)
      return connect(descriptor, pointer, socklen_t(bytes.count))
    }
    return status == 0
  }
}
