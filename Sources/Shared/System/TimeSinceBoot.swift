import Glibc

/// The time since boot, including time asleep (`CLOCK_BOOTTIME`). All deadlines use this clock.
package func timeSinceBoot() -> Duration {
  readClock(CLOCK_BOOTTIME)
}

/// The time since boot, without time asleep (`CLOCK_MONOTONIC`).
package func timeAwakeSinceBoot() -> Duration {
  readClock(CLOCK_MONOTONIC)
}

private func readClock(_ clock: clockid_t) -> Duration {
  var time = timespec()
  clock_gettime(clock, &time)
  return .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec)
}

extension Duration {
  /// The duration in libsystemd's unit. It is never negative, and stays below the value that means "never" there.
  package var microseconds: UInt64 {
    let attosecondsPerMicrosecond: Int128 = 1_000_000_000_000
    let exact = attoseconds / attosecondsPerMicrosecond
    let limited = Swift.min(exact, Int128(Int64.max))
    return UInt64(clamping: limited)
  }
}
