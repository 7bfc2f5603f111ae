import FingerKey
import FingerKeySystem

/// A call under way, whose progress a test follows step by step.
@EventLoop
final class Running<Value: Sendable, Progress: Sendable> {
  /// The events that `next` has taken so far.
  private(set) var received: [Progress] = []
  /// A nil event marks the end of the call.
  private let events: Mailbox<Progress?>
  private let task: Task<Value, any Error>
  private var hasEnded: Bool = false

  init(_ call: @escaping @EventLoop (@escaping @Sendable (Progress) -> Void) async throws -> Value) {
    let events = Mailbox<Progress?>()
    self.events = events
    task = Task {
      // The end also goes through a task, so that it comes after every event.
      defer { Task { events.post(nil) } }
      return try await call { event in
        Task { @EventLoop in events.post(event) }
      }
    }
  }

  var value: Value {
    get async throws { try await task.value }
  }

  /// Waits for the call, and gives the reason of its refusal. It is nil after a success.
  var reason: Reason? {
    get async { await refusalReason { try await self.value } }
  }

  func cancel() {
    task.cancel()
  }

  /// Waits for the next event that `isWanted` accepts. It returns nil if the call ends first.
  @discardableResult
  func next(where isWanted: (Progress) -> Bool = { _ in true }) async -> Progress? {
    if hasEnded { return nil }
    while let event = await events.next() ?? nil {
      received.append(event)
      if isWanted(event) { return event }
    }
    hasEnded = true
    return nil
  }
}
