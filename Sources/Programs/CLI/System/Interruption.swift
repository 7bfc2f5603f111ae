import FingerKeySystem
import Glibc

/// Turns Ctrl-C and similar signals into a cancellation, so that the terminal is restored and the reader is released.
@EventLoop
final class Interruption {
  private static let signals: [CInt] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT]
  /// By the shells' convention, a program that a signal ends exits with this plus the signal's number.
  private static let exitCodeBase: Int32 = 128

  /// The first signal that arrived.
  private(set) var signal: CInt?

  init(cancel: @escaping @EventLoop () -> Void) {
    for number in Self.signals where !Self.isIgnored(number) {
      Watch(signal: number) {
        self.record(number)
        cancel()
      }
    }
  }

  /// The exit code for the signal, if one has arrived.
  var exitCode: Int32? {
    guard let signal else { return nil }
    return Self.exitCodeBase + signal
  }

  /// Whether a signal has arrived that the loop has not handled yet. A child can get the same Ctrl-C and exit first.
  static var isPending: Bool {
    var pending = sigset_t()
    sigpending(&pending)
    return signals.contains { sigismember(&pending, $0) == 1 }
  }

  private func record(_ number: CInt) {
    guard let first = signal else {
      signal = number
      return
    }
    // A second Ctrl-C does not wait for a slow reader. fprintd releases the reader when the connection closes.
    if first == SIGINT, number == SIGINT {
      exit(Self.exitCodeBase + number)
    }
  }

  /// Whether our parent has set the signal to be ignored, as nohup does. A watch would still receive it.
  private static func isIgnored(_ number: CInt) -> Bool {
    var action = sigaction()
    sigaction(number, nil, &action)
    // Swift cannot compare C function pointers, so their addresses are compared.
    let handler = unsafeBitCast(action.__sigaction_handler.sa_handler, to: Int.self)
    return handler == unsafeBitCast(SIG_IGN, to: Int.self)
  }
}
