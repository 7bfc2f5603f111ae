/// A waiting time that is measured by the uptime, so that setting the date cannot shorten it.
package struct Pause: Equatable, Sendable {
  /// This limit keeps the length from overflowing.
  private static let mostDoublings: Int = 20

  /// The id of the boot in which the pause started.
  package let boot: String
  /// The uptime at which the pause started.
  package let start: Duration
  package let length: Duration

  package init(
    boot: String,
    start: Duration,
    length: Duration
  ) {
    self.boot = boot
    self.start = start
    self.length = length
  }

  /// Starts a pause whose length is `seconds`, doubled `doublings` times.
  init(
    from now: Moment,
    seconds: Int,
    doublings: Int
  ) {
    let factor = 1 << min(doublings, Self.mostDoublings)
    self.init(
      boot: now.boot,
      start: now.uptime,
      length: .seconds(seconds) * factor
    )
  }

  /// The remaining time, rounded up to whole seconds, or nil if the pause is over.
  package func secondsLeft(at now: Moment) -> Int? {
    let remaining = end(inBoot: now.boot) - now.uptime
    guard remaining > .zero else { return nil }

    let wholeSeconds = Int(remaining.components.seconds)
    if remaining.components.attoseconds > 0 { return wholeSeconds + 1 }
    return wholeSeconds
  }

  /// The uptime at which the pause ends. After a reboot, the whole pause runs again from the boot.
  private func end(inBoot currentBoot: String) -> Duration {
    guard currentBoot == boot else { return length }
    return start + length
  }
}
