import FingerKeyCore
import FingerKeyMessages

/// Counts a user's consecutive misses, across every prompt and app.
///
/// A miss is a complete scan that matched none of the user's fingers.
package struct Misses: Equatable, Sendable {
  package private(set) var count: Int
  /// Whether the finger is refused until the account password is given.
  package private(set) var isLockedOut: Bool
  package private(set) var pause: Pause?

  package init(
    count: Int = 0,
    isLockedOut: Bool = false,
    pause: Pause? = nil
  ) {
    self.count = count
    self.isLockedOut = isLockedOut
    self.pause = pause
  }

  /// Counts one miss. Each round of `attempts` misses starts a pause twice as long as the last.
  package mutating func add(
    under settings: PolicySettings,
    at now: Moment
  ) {
    count += 1
    if count >= settings.lockoutAfter {
      isLockedOut = true
    }
    if count % settings.attempts == 0 {
      let rounds = count / settings.attempts
      pause = Pause(
        from: now,
        seconds: settings.pause,
        doublings: rounds - 1
      )
    }
  }

  package mutating func lockOut() {
    isLockedOut = true
  }

  /// The number of misses that would cause the next pause or the lock-out.
  package func triesLeft(
    under settings: PolicySettings,
    at now: Moment
  ) -> Int {
    if refusal(under: settings, at: now) != nil { return 0 }
    let untilPause = settings.attempts - count % settings.attempts
    let untilLockOut = settings.lockoutAfter - count
    return min(untilPause, untilLockOut)
  }

  /// The reason why earlier misses forbid a scan, if they do.
  func refusal(
    under settings: PolicySettings,
    at now: Moment
  ) -> Refusal? {
    // A lock-out stays even if an administrator raises the limit.
    if isLockedOut { return Refusal(.lockedOut) }

    // A lowered limit applies to the misses that are already counted.
    if count >= settings.lockoutAfter { return Refusal(.lockedOut) }

    if let seconds = pause?.secondsLeft(at: now) {
      let message = RefusalMessage.pausedAfterMisses(seconds: seconds)
      return Refusal(.tooManyAttempts, message)
    }
    return nil
  }

  /// Removes a pause that is over, so that a reboot does not start it again.
  mutating func dropFinishedPause(at now: Moment) {
    if pause?.secondsLeft(at: now) == nil {
      pause = nil
    }
  }
}
