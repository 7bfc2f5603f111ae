import Glibc

/// A thread that nobody waits for, and that receives none of the process's signals.
final class DetachedThread {
  private typealias EntryPoint = @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer?

  private let body: @Sendable () -> Void

  private init(_ body: @escaping @Sendable () -> Void) {
    self.body = body
  }

  /// Runs `body` on a new thread.
  ///
  /// - Returns: Whether the thread was started.
  static func start(_ body: @escaping @Sendable () -> Void) -> Bool {
    // A new thread inherits the signal mask of the thread that creates it.
    var allSignals = sigset_t()
    var previousMask = sigset_t()
    sigfillset(&allSignals)
    pthread_sigmask(SIG_SETMASK, &allSignals, &previousMask)
    defer { pthread_sigmask(SIG_SETMASK, &previousMask, nil) }

    // SAFETY: the new thread takes over this reference. If there is no new thread, it is released below.
    let reference = Unmanaged.passRetained(DetachedThread(body))
    let entryPoint: EntryPoint = { pointer in
      guard let pointer else { return nil }
      let thread = Unmanaged<DetachedThread>.fromOpaque(pointer).takeRetainedValue()
      thread.body()
      return nil
    }
    var id = pthread_t()
    let status = pthread_create(&id, nil, entryPoint, reference.toOpaque())
    guard status == 0 else {
      reference.release()
      return false
    }
    pthread_detach(id)
    return true
  }
}
