import Glibc

/// The one thread on which sd-event and sd-bus run. Neither is thread-safe, so all code that uses them runs here.
@globalActor
package actor EventLoop {
  package static let shared: EventLoop = EventLoop()

  package nonisolated var unownedExecutor: UnownedSerialExecutor {
    LoopExecutor.shared.asUnownedSerialExecutor()
  }

  /// The loop's `sd_event`. It is nil if the process had no descriptor or memory to create one.
  package static var systemdEvent: OpaquePointer? {
    LoopExecutor.shared.event
  }

  /// Makes the calling thread the loop, runs `body` on it and exits with the result.
  ///
  /// This is for a program's `main`. In any other process, the loop starts a thread of its own when it is first used.
  package static func runMain(_ body: @escaping @EventLoop @Sendable () async -> Int32) -> Never {
    let providesThread = LoopExecutor.shared.reserveThread()
    start { () -> Void in
      exit(await body())
    }
    if providesThread {
      LoopExecutor.shared.run()
    }
    // The loop already has a thread, which will end the process.
    while true {
      pause()
    }
  }

  /// Starts a task that never leaves the loop's thread. Cancelling the calling task does not cancel it.
  ///
  /// A plain `Task` would start a thread pool the first time that it is awaited.
  @discardableResult
  package static func start<Value: Sendable>(
    _ body: @escaping @EventLoop @Sendable () async -> Value
  ) -> Task<Value, Never> {
    Task(executorPreference: LoopExecutor.shared) {
      await body()
    }
  }

  /// Runs blocking work on a thread of its own, so that the loop keeps running. It cannot be cancelled.
  ///
  /// If no thread can be started, the work runs on the calling thread.
  package static func offload<Value: Sendable, Failure>(
    _ work: @escaping @Sendable () throws(Failure) -> Value
  ) async throws(Failure) -> Value {
    let result: Result<Value, Failure> = await withCheckedContinuation { continuation in
      let job: @Sendable () -> Void = {
        continuation.resume(returning: Result(catching: work))
      }
      let hasThread = DetachedThread.start(job)
      if !hasThread {
        job()
      }
    }
    return try result.get()
  }

  /// Waits on the loop's own timer. It returns early if the task is cancelled.
  @EventLoop
  package static func sleep(for duration: Duration) async {
    let emptyMailbox = Mailbox<Bool>()
    _ = await emptyMailbox.next(until: timeSinceBoot() + duration)
  }

  /// Enters the actor from a C callback.
  ///
  /// - Returns: The value with which a callback reports to libsystemd that it has handled its event.
  package static func callback(_ body: @EventLoop () -> Void) -> CInt {
    withoutActuallyEscaping(body) { isolatedBody in
      // SAFETY: sd-event and sd-bus call back only from calls that were made on the loop's thread.
      let plainBody = unsafeBitCast(isolatedBody, to: (() -> Void).self)
      plainBody()
    }
    let handled: CInt = 1
    return handled
  }
}
