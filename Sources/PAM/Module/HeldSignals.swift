import CFingerKeyPAMModule

/// Holds back the signals that would end or stop the host while its terminal has echo off.
///
/// They are watched but never consumed, and no handler is installed: on `release` the host gets each one as usual.
struct HeldSignals {
  enum Request { case end, suspend }

  private static let ending: [Int32] = [SIGTERM, SIGHUP, SIGALRM, SIGINT, SIGQUIT]

  private let descriptor: Int32
  private var hostMask: sigset_t = sigset_t()
  private var watched: sigset_t = sigset_t()

  init?() {
    sigemptyset(&watched)
    for signal in Self.ending { sigaddset(&watched, signal) }
    guard sigprocmask(SIG_BLOCK, nil, &hostMask) == 0 else { return nil }
    // Where the host blocks it, a stop would stay pending for ever.
    if sigismember(&hostMask, SIGTSTP) == 0 { sigaddset(&watched, SIGTSTP) }
    descriptor = signalfd(-1, &watched, Int32(SFD_CLOEXEC))
    guard descriptor >= 0 else { return nil }
    sigprocmask(SIG_BLOCK, &watched, nil)
  }

  var readiness: pollfd { pollfd(descriptor, for: POLLIN) }

  var request: Request? {
    var (pending, watched) = (sigset_t(), watched)
    sigpending(&pending)
    if Self.ending.contains(where: { sigismember(&pending, $0) == 1 }) { return .end }
    return sigismember(&pending, SIGTSTP) == 1 && sigismember(&watched, SIGTSTP) == 1 ? .suspend : nil
  }

  /// The process may end in here, or stop until it is resumed.
  func release() {
    close(descriptor)
    _ = withUnsafePointer(to: hostMask) { sigprocmask(SIG_SETMASK, $0, nil) }
  }
}
