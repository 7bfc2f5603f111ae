internal import CFingerKeyAdwaita
import Glibc

/// The main thread, on which GLib's loop runs. `MainActor` is no use there: nothing drains its queue.
///
/// A task on this actor that awaits the bus leaves the interface free, and comes back through `g_idle_add`.
@globalActor
package actor GTKLoop {
  package static let shared: GTKLoop = GTKLoop()
  private static let executor: IdleExecutor = IdleExecutor()

  package nonisolated var unownedExecutor: UnownedSerialExecutor { Self.executor.asUnownedSerialExecutor() }

  /// Runs `body` on the loop, from any thread. Bodies without a delay run in the order in which they were posted.
  package static func post(afterMilliseconds delay: UInt32 = 0, _ body: @escaping @GTKLoop @Sendable () -> Void) {
    let call: GSourceFunc = { Callback.run($0) }
    if delay == 0 {
      g_idle_add_full(G_PRIORITY_DEFAULT, call, Callback.retain(body), { Callback.release($0) })
    } else {
      g_timeout_add_full(G_PRIORITY_DEFAULT, delay, call, Callback.retain(body), { Callback.release($0) })
    }
  }
}

/// A closure that C holds as its user data.
final class Callback {
  private let body: @GTKLoop () -> Void

  private init(_ body: @escaping @GTKLoop () -> Void) { self.body = body }

  static func retain(_ body: @escaping @GTKLoop () -> Void) -> gpointer {
    Unmanaged.passRetained(Callback(body)).toOpaque()
  }

  static func release(_ data: gpointer?) { data.map { Unmanaged<Callback>.fromOpaque($0) }?.release() }

  /// Returns `G_SOURCE_REMOVE`.
  @discardableResult
  static func run(_ data: gpointer?) -> gboolean {
    guard let data else { return 0 }
    // SAFETY: GLib calls back only on the thread that runs its loop.
    unsafeBitCast(Unmanaged<Callback>.fromOpaque(data).takeUnretainedValue().body, to: (() -> Void).self)()
    return 0
  }
}

private final class IdleExecutor: SerialExecutor {
  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    GTKLoop.post { job.runSynchronously(on: self.asUnownedSerialExecutor()) }
  }

  func isIsolatingCurrentContext() -> Bool? { g_main_context_is_owner(nil) != 0 }

  func checkIsolated() { precondition(isIsolatingCurrentContext() == true) }
}
