import FingerKeyCore

/// When to try again after a failure whose end nobody may announce. Each delay is twice the last.
struct RetrySchedule {
  private static let firstDelay: Duration = .milliseconds(250)
  /// An older logind does not announce the lid. Asking it is cheap, and adds nothing to a log.
  private static let longestDelayForLid: Duration = .seconds(2)
  /// fprintd logs each claim that it refuses.
  private static let longestDelayForBusyReader: Duration = .seconds(30)
  /// Any other try may start fprintd, which systemd logs. A reader that a suspend has left unusable
  /// also needs fprintd to exit in between.
  private static let longestDelay: Duration = .seconds(300)
  private static let quickDelayLimit: Duration = .seconds(1)
  /// From this delay on, a user who comes back would notice the wait.
  private static let noticeableDelay: Duration = .seconds(8)
  private static let shortestWorkingScan: Duration = .seconds(3)

  /// The time of the next try, on the clock of `timeSinceBoot`.
  private(set) var nextTry: Duration = .zero
  private var delay: Duration = .zero

  var isQuick: Bool { delay < Self.quickDelayLimit }

  var isSlow: Bool { delay >= Self.noticeableDelay }

  var isAtSlowest: Bool { delay >= Self.longestDelay }

  mutating func addFailure(_ reason: Reason, at now: Duration) {
    let doubled = max(delay * 2, Self.firstDelay)
    delay = min(doubled, Self.longestDelay(after: reason))
    nextTry = now + delay
  }

  /// Begins with the shortest delay again, because something has changed.
  mutating func restart(at now: Duration) {
    delay = .zero
    nextTry = min(nextTry, now + Self.firstDelay)
  }

  /// A scan that ran for some time shows that the reader works, however it ended.
  mutating func noteScan(lasting length: Duration) {
    if length >= Self.shortestWorkingScan {
      delay = .zero
    }
  }

  private static func longestDelay(after reason: Reason) -> Duration {
    if reason == .lidClosed { return longestDelayForLid }
    if reason == .busy { return longestDelayForBusyReader }
    return longestDelay
  }
}
