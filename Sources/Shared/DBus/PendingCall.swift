import FingerKeySystem

/// A call that has been sent. Its reply can be taken once.
package struct PendingCall: Sendable {
  let replies: Mailbox<Result<BusMessage, BusError>>
  /// The bus name to which the call was sent.
  let callee: String

  /// Waits until a reply or an error arrives, and discards it.
  ///
  /// - Returns: Whether one arrived before the deadline passed or the task was cancelled.
  @EventLoop
  package func isAnswered(by deadline: Duration) async -> Bool {
    let reply = await replies.next(until: deadline)
    return reply != nil
  }

  /// Waits for the reply. Cancelling the task ends the wait, but not the callee's work.
  ///
  /// - Throws: The callee's error, `cancelled`, or `malformed` if someone other than the callee replied.
  @EventLoop
  @discardableResult
  package func reply() async throws(BusError) -> BusMessage {
    guard let result = await replies.next() else { throw .cancelled }
    let reply = try result.get()
    if let expectedSender, reply.sender != expectedSender {
      throw .malformed
    }
    return reply
  }

  /// The sender that the reply must have. It is nil for a well-known name, whose owner replies under its unique name.
  private var expectedSender: String? {
    let isUniqueName = callee.hasPrefix(":")
    if isUniqueName { return callee }
    if callee == BusTarget.messageBus.name { return callee }
    return nil
  }
}
