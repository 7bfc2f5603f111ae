/// Events in their order of arrival, for one task to take.
@EventLoop
package final class Mailbox<Event: Sendable> {
  private var events: [Event] = []
  private var waiter: CheckedContinuation<Void, Never>?

  package init() {}

  package func post(_ event: Event) {
    events.append(event)
    wake()
  }

  package var count: Int { events.count }

  package func clear() { events.removeAll() }

  /// The oldest event. Nil once the deadline has passed or the task is cancelled, but never while one is waiting.
  package func next(until deadline: Duration? = nil) async -> Event? {
    var isLate = false
    let timer = deadline.map { deadline in
      Watch(at: deadline) {
        isLate = true
        self.wake()
      }
    }
    defer { timer?.cancel() }
    while events.isEmpty, !isLate, !Task.isCancelled {
      await withTaskCancellationHandler {
        // Other jobs may have run on the way here, and found nobody to wake.
        await withCheckedContinuation {
          waiter = $0
          if !events.isEmpty || isLate || Task.isCancelled { wake() }
        }
      } onCancel: {
        EventLoop.start { self.wake() }
      }
    }
    return events.isEmpty ? nil : events.removeFirst()
  }

  private func wake() { waiter.take()?.resume() }
}

extension EventLoop {
  /// Waits on the loop's own timer. It returns early if the task is cancelled.
  @EventLoop
  package static func sleep(for duration: Duration) async {
    _ = await Mailbox<Bool>().next(until: timeSinceBoot() + duration)
  }
}
