import CFingerKeyPAMModule

/// What a blocked signal will do to the host once it is released.
enum PendingSignal {
  case terminate
  case suspend
}

/// Blocks the signals that would end or stop the host while its terminal has echo off.
///
/// The signals are watched but never consumed, and no handler is installed. After `release`, the host receives each
/// of them as usual.
struct HeldSignals {
  private static let terminatingSignals: [Int32] = [SIGTERM, SIGHUP, SIGALRM, SIGINT, SIGQUIT]

  private let descriptor: Int32
  /// The signals that the host had blocked itself.
  private let hostMask: sigset_t
  private let watchesSuspend: Bool

  init?() {
    var hostMask = sigset_t()
    guard sigprocmask(SIG_BLOCK, nil, &hostMask) == 0 else { return nil }
    self.hostMask = hostMask

    var watched = sigset_t()
    sigemptyset(&watched)
    for signal in Self.terminatingSignals {
      sigaddset(&watched, signal)
    }
    // If the host blocks SIGTSTP, that signal would stay pending for ever.
    watchesSuspend = sigismember(&hostMask, SIGTSTP) == 0
    if watchesSuspend {
      sigaddset(&watched, SIGTSTP)
    }

    let newDescriptor: Int32 = -1
    descriptor = signalfd(newDescriptor, &watched, Int32(SFD_CLOEXEC))
    guard descriptor >= 0 else { return nil }
    sigprocmask(SIG_BLOCK, &watched, nil)
  }

  /// The entry for `poll` that is ready while a watched signal is pending.
  var pollEntry: pollfd {
    pollfd(descriptor, for: POLLIN)
  }

  /// What the watched signals that have arrived will do. Termination comes before suspension.
  var pending: PendingSignal? {
    var arrived = sigset_t()
    sigpending(&arrived)
    for signal in Self.terminatingSignals {
      if sigismember(&arrived, signal) == 1 { return .terminate }
    }
    guard watchesSuspend else { return nil }
    if sigismember(&arrived, SIGTSTP) == 1 { return .suspend }
    return nil
  }

  /// Restores the host's signal mask. The process may end during this call, or stop until it is resumed.
  func release() {
    close(descriptor)
    var mask = hostMask
    sigprocmask(SIG_SETMASK, &mask, nil)
  }
}
