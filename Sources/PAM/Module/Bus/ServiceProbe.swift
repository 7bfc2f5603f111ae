/// A call that the finger line leaves open. It shows the after-password line whether the service answers.
///
/// A service that is still starting usually answers while the password is typed and checked. One that is frozen does
/// not, and the password then does not wait for it.
final class ServiceProbe {
  /// How long after its start a probe may hold up a password. It covers a normal start of the service.
  private static let graceMilliseconds: Int64 = 400
  /// How long it may take to greet the bus, or to read an answer that has arrived.
  private static let transferMilliseconds: Int64 = 20

  private let connection: ServiceConnection
  private let graceEnd: Deadline = Deadline(milliseconds: graceMilliseconds)
  private var hasReply: Bool = false
  private var replyDetails: BusDetails?

  /// Uses a connection whose latest call has not been answered yet.
  init(waitingOn connection: ServiceConnection) {
    self.connection = connection
  }

  /// Sends a call that only asks for an answer. It fails if the bus cannot be reached.
  static func ping() -> ServiceProbe? {
    guard let connection = ServiceConnection() else { return nil }
    guard connection.ping() else { return nil }
    connection.flush(until: Deadline(milliseconds: transferMilliseconds))
    return ServiceProbe(waitingOn: connection)
  }

  /// Whether the service has answered by now, or does so by the end of the grace time.
  func isAnswered() -> Bool {
    var deadline = Deadline(milliseconds: Self.transferMilliseconds)
    if !ServiceConnection.isFlooded {
      deadline = max(deadline, graceEnd)
    }
    waitForReply(until: deadline)
    return hasReply
  }

  /// The content of a successful reply, if one has come by the deadline.
  func details(until deadline: Deadline) -> BusDetails? {
    waitForReply(until: deadline)
    return replyDetails
  }

  private func waitForReply(until deadline: Deadline) {
    if hasReply { return }
    guard let reply = connection.waitForReply(until: deadline) else { return }
    hasReply = true
    if reply.isMethodReturn {
      replyDetails = reply.readDetails()
    }
    connection.disconnect()
  }
}
