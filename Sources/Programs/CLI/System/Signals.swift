import FingerKeySystem
import Glibc

/// Turns Ctrl-C and its kin into a cancel, so that the terminal is restored and the reader given back.
@EventLoop
final class Interruption {
  private static let signals: [CInt] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT]

  /// The first that came.
  private(set) var signal: CInt?

  init(cancel: @escaping @EventLoop () -> Void) {
    for number in Self.signals where !Self.isIgnored(number) {
      Watch(signal: number) {
        // A second Ctrl-C does not wait for a slow reader: fprintd frees it when the connection closes.
        if self.signal == SIGINT, number == SIGINT { exit(128 + number) }
        self.signal = self.signal ?? number
        cancel()
      }
    }
  }

  /// One has come that the loop has not yet turned into a cancel. A child can hear the same Ctrl-C and exit first.
  static var isPending: Bool {
    var pending = sigset_t()
    sigpending(&pending)
    return signals.contains { sigismember(&pending, $0) == 1 }
  }

  /// As under nohup. A watch would hear the signal all the same.
  private static func isIgnored(_ number: CInt) -> Bool {
    var action = sigaction()
    sigaction(number, nil, &action)
    return unsafeBitCast(action.__sigaction_handler.sa_handler, to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self)
  }
}

/// Lets Ctrl-Z stop the process as usual, with something done on either side of the stop.
@EventLoop
struct Suspension {
  private let watch: Watch?

  init(before: @escaping @EventLoop () -> Void, after: @escaping @EventLoop () -> Void) {
    watch = Watch(signal: SIGTSTP) {
      before()
      Self.mask(SIG_UNBLOCK)
      raise(SIGTSTP)
      Self.mask(SIG_BLOCK)
      after()
    }
  }

  func end() {
    watch?.cancel()
    Self.mask(SIG_UNBLOCK)
  }

  private static func mask(_ change: CInt) {
    var set = sigset_t()
    sigaddset(&set, SIGTSTP)
    pthread_sigmask(change, &set, nil)
  }
}
