internal import CFingerKeySystemd
import Glibc
import Synchronization

/// The one thread on which sd-event and sd-bus run. Neither is thread-safe, so all that touches them lives here.
@globalActor
package actor EventLoop {
  package static let shared: EventLoop = EventLoop()

  package nonisolated var unownedExecutor: UnownedSerialExecutor { LoopExecutor.shared.asUnownedSerialExecutor() }

  /// Makes the calling thread the loop, runs `body` on it and exits with the result. For a program's `main`;
  /// in any other process the loop starts a thread of its own at first use.
  package static func runMain(_ body: @escaping @EventLoop @Sendable () async -> Int32) -> Never {
    let isOurs = LoopExecutor.shared.reserveThread()
    start { () -> Void in exit(await body()) }
    if isOurs { LoopExecutor.shared.run() }
    while true { pause() }
  }

  /// A new task that never leaves the loop's thread. A plain one would start a thread pool the first time it is awaited.
  @discardableResult
  package static func start<Value: Sendable>(_ body: @escaping @EventLoop @Sendable () async -> Value) -> Task<
    Value, Never
  > {
    Task(executorPreference: LoopExecutor.shared) { await body() }
  }

  /// Runs blocking work on a thread of its own, so that the loop goes on. It cannot be cancelled.
  package static func offload<Value: Sendable, Failure>(
    _ work: @escaping @Sendable () throws(Failure) -> Value
  ) async throws(Failure) -> Value {
    let outcome: Result<Value, Failure> = await withCheckedContinuation { continuation in
      let job: @Sendable () -> Void = { continuation.resume(returning: Result(catching: work)) }
      if !startThread(job) { job() }
    }
    return try outcome.get()
  }

  /// The loop's `sd_event`. It is nil if the process had no descriptor or memory to create one.
  package static var systemdEvent: OpaquePointer? { LoopExecutor.shared.event }

  /// Enters the actor from a C callback.
  package static func callback(_ body: @EventLoop () -> Void) -> CInt {
    // SAFETY: sd-event and sd-bus call back only from calls that were made on the loop's thread.
    withoutActuallyEscaping(body) { unsafeBitCast($0, to: (() -> Void).self)() }
    return 1
  }
}

/// Runs every waiting job between any two events. So a task from `EventLoop.start` that a bus message wakes has acted
/// on it before the next message is read. Any other task may pass through the thread pool first.
final class LoopExecutor: SerialExecutor, TaskExecutor, @unchecked Sendable {
  static let shared: LoopExecutor = LoopExecutor()

  private struct State {
    var jobs: [UnownedJob] = []
    var isReserved = false
    var thread: pthread_t?
  }

  /// Nil if the process had no descriptor or memory to spare. Jobs still run then, and every bus call fails.
  let event: OpaquePointer?
  private let wake: CInt = eventfd(0, CInt(EFD_CLOEXEC | EFD_NONBLOCK))
  private let state: Mutex<State> = Mutex(State())

  private init() {
    var event: OpaquePointer?
    let onWake: sd_event_io_handler_t = { _, descriptor, _, _ in
      var count: eventfd_t = 0
      eventfd_read(descriptor, &count)
      return 0
    }
    let works = sd_event_new(&event) >= 0 && sd_event_add_io(event, nil, wake, EPOLLIN.rawValue, onWake, nil) >= 0
    self.event = works ? event : sd_event_unref(event)
  }

  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    state.withLock { $0.jobs.append(job) }
    if isIsolatingCurrentContext() == true { return }
    if reserveThread(), !startThread({ self.run() }) { state.withLock { $0.isReserved = false } }
    eventfd_write(wake, 1)
  }

  func isIsolatingCurrentContext() -> Bool? { state.withLock { $0.thread == pthread_self() } }

  func checkIsolated() { precondition(isIsolatingCurrentContext() == true) }

  /// True for the one caller that is to provide the loop's thread.
  func reserveThread() -> Bool { state.withLock { !exchange(&$0.isReserved, with: true) } }

  func run() -> Never {
    state.withLock { $0.thread = pthread_self() }
    while true {
      let jobs = state.withLock { exchange(&$0.jobs, with: []) }
      for job in jobs {
        job.runSynchronously(isolatedTo: asUnownedSerialExecutor(), taskExecutor: asUnownedTaskExecutor())
      }
      if jobs.isEmpty, event == nil || sd_event_run(event, .max) < 0 { usleep(10_000) }
    }
  }
}

private final class ThreadBody {
  let run: @Sendable () -> Void
  init(_ run: @escaping @Sendable () -> Void) { self.run = run }
}

/// Starts a detached thread that takes none of the process's signals.
private func startThread(_ run: @escaping @Sendable () -> Void) -> Bool {
  var (all, before, thread) = (sigset_t(), sigset_t(), pthread_t())
  sigfillset(&all)
  pthread_sigmask(SIG_SETMASK, &all, &before)
  defer { pthread_sigmask(SIG_SETMASK, &before, nil) }
  let body = Unmanaged.passRetained(ThreadBody(run))
  let start: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { pointer in
    pointer.map { Unmanaged<ThreadBody>.fromOpaque($0).takeRetainedValue() }?.run()
    return nil
  }
  guard pthread_create(&thread, nil, start, body.toOpaque()) == 0 else {
    body.release()
    return false
  }
  pthread_detach(thread)
  return true
}
