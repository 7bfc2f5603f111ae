import FingerKeySystem
import Glibc

/// Lets Ctrl-Z stop the process as usual, and runs a closure before the stop and another after it.
@EventLoop
struct Suspension {
  private let watch: Watch?

  init(
    before: @escaping @EventLoop () -> Void,
    after: @escaping @EventLoop () -> Void
  ) {
    watch = Watch(signal: SIGTSTP) {
      before()
      // The watch has blocked the signal. Without the block, the signal stops the process until it is continued.
      Self.changeSignalMask(SIG_UNBLOCK)
      raise(SIGTSTP)
      Self.changeSignalMask(SIG_BLOCK)
      after()
    }
  }

  func end() {
    watch?.cancel()
    Self.changeSignalMask(SIG_UNBLOCK)
  }

  /// Blocks or unblocks SIGTSTP.
  private static func changeSignalMask(_ operation: CInt) {
    var signals = sigset_t()
    sigaddset(&signals, SIGTSTP)
    pthread_sigmask(operation, &signals, nil)
  }
}
