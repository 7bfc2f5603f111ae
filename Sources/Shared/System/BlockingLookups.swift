/// Runs look-ups that can block for a long time, such as those that reach a directory server, outside the event loop.
///
/// A thread that blocks cannot be stopped. So callers who ask for the same key share one thread, and each caller
/// stops waiting after its own time-out.
@EventLoop
package final class BlockingLookups<Key: Hashable & Sendable, Value: Sendable> {
  private let timeout: Duration
  private let maximumRunning: Int
  /// A key has an entry for as long as its thread runs, even if nobody waits for it any more.
  private var waiters: [Key: [Mailbox<Value>]] = [:]

  /// - Parameters:
  ///   - timeout: How long each caller waits for its value.
  ///   - maximumRunning: How many different keys may be looked up at the same time.
  package init(timeout: Duration, maximumRunning: Int = .max) {
    self.timeout = timeout
    self.maximumRunning = maximumRunning
  }

  /// Whether the look-up of a further key would be refused.
  package var isFull: Bool {
    waiters.count >= maximumRunning
  }

  /// Runs `lookUp` on another thread, or joins the look-up that is already running for `key`.
  ///
  /// - Returns: The value. It is nil if the time-out passes, the task is cancelled, or too many other keys are being
  ///   looked up.
  package func value(
    for key: Key,
    _ lookUp: @escaping @Sendable () -> Value
  ) async -> Value? {
    let isRunning = waiters[key] != nil
    if !isRunning {
      if isFull { return nil }
      start(lookUp, for: key)
    }
    let mailbox = Mailbox<Value>()
    waiters[key, default: []].append(mailbox)
    defer {
      waiters[key]?.removeAll { $0 === mailbox }
    }
    return await mailbox.next(until: timeSinceBoot() + timeout)
  }

  private func start(_ lookUp: @escaping @Sendable () -> Value, for key: Key) {
    EventLoop.start {
      let value = await EventLoop.offload(lookUp)
      let mailboxes = self.waiters.removeValue(forKey: key) ?? []
      for mailbox in mailboxes {
        mailbox.post(value)
      }
    }
  }
}
