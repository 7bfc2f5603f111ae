/// Runs look-ups that can block for long, such as those that reach a directory server, so that the loop goes on.
///
/// A thread that blocks cannot be stopped. So callers who ask for the same key share one, and each stops waiting alone.
@EventLoop
package final class BlockingLookups<Key: Hashable & Sendable, Value: Sendable> {
  private let patience: Duration
  private let mostAtOnce: Int
  private var waiters: [Key: [Mailbox<Value>]] = [:]

  package init(patience: Duration, mostAtOnce: Int = .max) {
    self.patience = patience
    self.mostAtOnce = mostAtOnce
  }

  package var isFull: Bool { waiters.count >= mostAtOnce }

  /// Nil if the answer is late, the task is cancelled, or too many other keys are being looked up.
  package func value(for key: Key, _ lookUp: @escaping @Sendable () -> Value) async -> Value? {
    if waiters[key] == nil {
      guard !isFull else { return nil }
      EventLoop.start {
        let value = await EventLoop.offload(lookUp)
        for waiter in self.waiters.removeValue(forKey: key) ?? [] { waiter.post(value) }
      }
    }
    let answer = Mailbox<Value>()
    waiters[key, default: []].append(answer)
    defer { waiters[key]?.removeAll { $0 === answer } }
    return await answer.next(until: timeSinceBoot() + patience)
  }
}
