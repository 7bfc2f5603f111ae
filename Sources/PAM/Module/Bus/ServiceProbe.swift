/// A call that the finger line leaves open. It shows the after-password line whether the service answers.
///
/// A service that is still starting usually answers while the password is typed and checked. One that is frozen does
/// not, and the password then does not wait for it.
struct ServiceProbe {
  /// How long after its start a probe may hold up a password. It covers a normal start of the service.
  private static let graceMilliseconds: Int64 = 400
  private static let sendingMilliseconds: Int64 = 20
  private static let readingMilliseconds: Int64 = 20

  private let connection: ServiceConnection
  private let graceEnd: Deadline = Deadline(milliseconds: graceMilliseconds)

  /// Sends a call that only asks for an answer. It fails if the bus cannot be reached.
  init?() {
    guard let connection = ServiceConnection() else { return nil }
    guard connection.ping() else { return nil }
    self.connection = connection
    // sd-bus sends the call only once it has greeted the bus, which takes a moment.
    connection.flush(until: Deadline(milliseconds: Self.sendingMilliseconds))
  }

  /// Uses a connection whose latest call has not been answered yet.
  init(waitingOn connection: ServiceConnection) {
    self.connection = connection
  }

  /// Whether the service has answered by now, or does so by the end of the grace time.
  func isAnswered() -> Bool {
    // An answer that has arrived already has to be read too.
    var deadline = Deadline(milliseconds: Self.readingMilliseconds)
    if !ServiceConnection.isFlooded {
      deadline = max(deadline, graceEnd)
    }
    return connection.waitForReply(until: deadline) != nil
  }
}
