import FingerKeySystem

/// A call under way, whose progress a test follows step by step.
@EventLoop
final class Running<Value: Sendable, News: Sendable> {
  private(set) var heard: [News] = []
  private let news: Mailbox<News?>
  private let task: Task<Value, any Error>
  private var isOver = false

  init(_ call: @escaping @EventLoop (@escaping @Sendable (News) -> Void) async throws -> Value) {
    let news = Mailbox<News?>()
    self.news = news
    task = Task {
      defer { Task { news.post(nil) } }
      return try await call { item in Task { @EventLoop in news.post(item) } }
    }
  }

  var value: Value { get async throws { try await task.value } }

  func cancel() { task.cancel() }

  /// The next news that is `wanted`, or nil if the call ends first.
  @discardableResult
  func next(where wanted: (News) -> Bool = { _ in true }) async -> News? {
    while !isOver, let item = await news.next() ?? nil {
      heard.append(item)
      if wanted(item) { return item }
    }
    isOver = true
    return nil
  }
}
