internal import CFingerKeySystemd
import Glibc
import Synchronization

/// Runs the jobs of `EventLoop` and the events of sd-event on one thread.
///
/// It runs every waiting job between any two events. So when a bus message wakes a task from `EventLoop.start`, the
/// task acts on it before the next message is read. Any other task may pass through the thread pool first.
final class LoopExecutor: SerialExecutor, TaskExecutor, @unchecked Sendable {
  static let shared: LoopExecutor = LoopExecutor()

  /// How long the thread sleeps between two looks for jobs when sd-event does not work.
  private static let pollingMicroseconds: useconds_t = 10_000

  private struct LoopState {
    var jobs: [UnownedJob] = []
    /// Whether someone has agreed to provide the thread. It may not be running yet.
    var isThreadReserved: Bool = false
    var thread: pthread_t?
  }

  /// The `sd_event`. It is nil if the process had no descriptor or memory for it. Jobs still run in that case, and
  /// every bus call fails.
  let event: OpaquePointer?
  /// Another thread writes to this `eventfd` to wake the loop.
  private let wakeDescriptor: CInt
  private let state: Mutex<LoopState> = Mutex(LoopState())

  private init() {
    let descriptor = eventfd(0, CInt(EFD_CLOEXEC | EFD_NONBLOCK))
    wakeDescriptor = descriptor
    event = Self.makeEvent(wokenBy: descriptor)
  }

  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    state.withLock { $0.jobs.append(job) }
    // The loop looks for jobs before it next waits, so it does not need to wake itself.
    if isOnLoopThread { return }
    startThreadIfNeeded()
    eventfd_write(wakeDescriptor, 1)
  }

  func isIsolatingCurrentContext() -> Bool? {
    isOnLoopThread
  }

  func checkIsolated() {
    precondition(isOnLoopThread)
  }

  /// Reserves the right to provide the loop's thread.
  ///
  /// - Returns: True for exactly one caller, who must then call `run`.
  func reserveThread() -> Bool {
    state.withLock { state in
      if state.isThreadReserved { return false }
      state.isThreadReserved = true
      return true
    }
  }

  /// Makes the calling thread the loop's thread.
  func run() -> Never {
    state.withLock { $0.thread = pthread_self() }
    while true {
      let jobs = state.withLock { exchange(&$0.jobs, with: []) }
      for job in jobs {
        job.runSynchronously(
          isolatedTo: asUnownedSerialExecutor(),
          taskExecutor: asUnownedTaskExecutor())
      }
      // A job may have added further jobs, and those must run before the next event.
      if jobs.isEmpty {
        handleNextEvent()
      }
    }
  }

  private var isOnLoopThread: Bool {
    state.withLock { $0.thread == pthread_self() }
  }

  private func startThreadIfNeeded() {
    guard reserveThread() else { return }
    let hasStarted = DetachedThread.start { self.run() }
    if !hasStarted {
      // The next job tries again.
      state.withLock { $0.isThreadReserved = false }
    }
  }

  /// Blocks until there is an event, and calls its handler.
  private func handleNextEvent() {
    guard let event else {
      usleep(Self.pollingMicroseconds)
      return
    }
    let noTimeout = UInt64.max
    if sd_event_run(event, noTimeout) < 0 {
      usleep(Self.pollingMicroseconds)
    }
  }

  private static func makeEvent(wokenBy descriptor: CInt) -> OpaquePointer? {
    var event: OpaquePointer?
    guard sd_event_new(&event) >= 0 else { return nil }
    let resetCounter: sd_event_io_handler_t = { _, readyDescriptor, _, _ in
      var counter: eventfd_t = 0
      eventfd_read(readyDescriptor, &counter)
      return 0
    }
    let status = sd_event_add_io(event, nil, descriptor, EPOLLIN.rawValue, resetCounter, nil)
    guard status >= 0 else {
      sd_event_unref(event)
      return nil
    }
    return event
  }
}
