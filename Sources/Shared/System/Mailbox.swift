/// A queue of events in their order of arrival. Only one task at a time may wait for it.
@EventLoop
package final class Mailbox<Element: Sendable> {
  private var events: [Element] = []
  private var waiter: CheckedContinuation<Void, Never>?

  package init() {}

  /// The number of events that have not been taken yet.
  package var count: Int { events.count }

  /// Adds an event, and wakes the task that is waiting for one.
  package func post(_ event: Element) {
    events.append(event)
    wakeWaiter()
  }

  /// Drops all events that have not been taken yet.
  package func clear() {
    events.removeAll()
  }

  /// Takes the oldest event. If there is none, it waits for one.
  ///
  /// - Parameter deadline: When to stop waiting, on the clock of `timeSinceBoot`.
  /// - Returns: The event, or nil if the deadline passes or the task is cancelled first. An event that is already in
  ///   the queue is returned even then.
  package func next(until deadline: Duration? = nil) async -> Element? {
    var isLate = false
    var timer: Watch?
    if let deadline {
      timer = Watch(at: deadline) {
        isLate = true
        self.wakeWaiter()
      }
    }
    defer { timer?.cancel() }

    while mustWait(isLate: isLate) {
      await withTaskCancellationHandler {
        await withCheckedContinuation { continuation in
          waiter = continuation
          // Other jobs may have run since the check above, and found no waiter to wake.
          if !mustWait(isLate: isLate) {
            wakeWaiter()
          }
        }
      } onCancel: {
        EventLoop.start { self.wakeWaiter() }
      }
    }
    if events.isEmpty { return nil }
    return events.removeFirst()
  }

  private func mustWait(isLate: Bool) -> Bool {
    if !events.isEmpty { return false }
    if isLate { return false }
    return !Task.isCancelled
  }

  private func wakeWaiter() {
    waiter.take()?.resume()
  }
}
