import FingerKeySystem
import Glibc

/// Lets the helpers of a parallel fetch ask one after another. The service would refuse all but the first as busy.
@EventLoop
struct GitTurn {
  /// A helper that was stopped with Ctrl-Z keeps its turn, so the wait has an end.
  private static let longestWait: Duration = .seconds(120)
  private static let retryInterval: Duration = .milliseconds(50)

  private let lock: Descriptor?

  /// Waits until no other helper is asking. If that cannot be found out, it returns at once.
  static func wait() async -> GitTurn {
    let number = open(GitRuntimeFolder.path(of: "turn"), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR)
    guard number >= 0 else { return GitTurn(lock: nil) }
    let deadline = timeSinceBoot() + longestWait
    while flock(number, LOCK_EX | LOCK_NB) != 0, errno == EWOULDBLOCK {
      if Task.isCancelled || timeSinceBoot() >= deadline { break }
      await EventLoop.sleep(for: retryInterval)
    }
    return GitTurn(lock: Descriptor(number: number))
  }

  func end() {
    lock?.close()
  }
}
