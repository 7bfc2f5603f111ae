internal import CFingerKeyAdwaita

/// The main thread, on which GLib's loop runs. `MainActor` does not work there, because nothing drains its queue.
///
/// A task on this actor that awaits the bus does not block the interface. It resumes through `g_idle_add`.
@globalActor
package actor GTKLoop {
  package static let shared: GTKLoop = GTKLoop()
  private static let executor: GLibIdleExecutor = GLibIdleExecutor()

  package nonisolated var unownedExecutor: UnownedSerialExecutor {
    Self.executor.asUnownedSerialExecutor()
  }

  /// Runs `body` on the loop. Any thread may call this.
  /// Bodies without a delay run in the order in which they were posted.
  package static func post(
    afterMilliseconds delay: UInt32 = 0,
    _ body: @escaping @GTKLoop @Sendable () -> Void
  ) {
    GLibCallback.schedule(afterMilliseconds: delay, body)
  }
}

/// Runs each of the actor's jobs as an idle source of GLib's loop.
private final class GLibIdleExecutor: SerialExecutor {
  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    GTKLoop.post {
      job.runSynchronously(on: self.asUnownedSerialExecutor())
    }
  }

  func isIsolatingCurrentContext() -> Bool? {
    isOnLoopThread
  }

  func checkIsolated() {
    precondition(isOnLoopThread)
  }

  private var isOnLoopThread: Bool {
    g_main_context_is_owner(nil) != gFalse
  }
}
