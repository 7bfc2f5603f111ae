import Glibc

/// The signal handling that this program was started with, for a program that takes its place.
///
/// Only the mask and SIGPIPE are kept, because nothing else is changed before such a program starts.
struct InheritedSignals: Sendable {
  private static let atStart: InheritedSignals = InheritedSignals()

  private let mask: sigset_t
  private let pipeAction: sigaction

  private init() {
    var mask = sigset_t()
    pthread_sigmask(SIG_BLOCK, nil, &mask)
    self.mask = mask
    var pipeAction = sigaction()
    sigaction(SIGPIPE, nil, &pipeAction)
    self.pipeAction = pipeAction
  }

  /// Call this before any signal is blocked or ignored.
  static func remember() {
    // A static property is computed when it is first used.
    _ = atStart.mask
  }

  static func restore() {
    var pipeAction = atStart.pipeAction
    sigaction(SIGPIPE, &pipeAction, nil)
    var mask = atStart.mask
    pthread_sigmask(SIG_SETMASK, &mask, nil)
  }
}
