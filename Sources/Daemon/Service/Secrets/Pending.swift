import FingerKeyCore
import FingerKeySystem

/// The result of work that runs while the prompt waits for the finger.
@EventLoop
struct Pending<Value: Sendable> {
  /// The refusal, if it was known before any work started.
  let immediateRefusal: Refusal?
  private let result: Mailbox<Result<Value, Refusal>> = Mailbox()

  /// A result that `finish` gives later.
  init() {
    immediateRefusal = nil
  }

  init(value: Value) {
    immediateRefusal = nil
    finish(with: .success(value))
  }

  init(refusal: Refusal) {
    immediateRefusal = refusal
    finish(with: .failure(refusal))
  }

  func finish(with outcome: Result<Value, Refusal>) {
    result.post(outcome)
  }

  /// Waits for the result. It can be taken only once.
  func value(timeout: Duration? = nil) async throws(Refusal) -> Value {
    let deadline = timeout.map { timeSinceBoot() + $0 }
    if let outcome = await result.next(until: deadline) {
      return try outcome.get()
    }
    if Task.isCancelled {
      throw Refusal(.cancelled)
    }
    throw Refusal(.keyUnavailable)
  }
}
