import FingerKeyCore

/// A wait that setting the clock cannot shorten.
package struct Pause: Equatable, Sendable {
  package let boot: String
  package let start: Duration
  package let length: Duration

  package init(boot: String, start: Duration, length: Duration) {
    (self.boot, self.start, self.length) = (boot, start, length)
  }

  /// `seconds`, doubled `doublings` times, from now.
  init(from now: Moment, seconds: Int, doublings: Int) {
    self.init(boot: now.boot, start: now.uptime, length: .seconds(seconds) * (1 << min(doublings, 20)))
  }

  /// What is left, rounded up; nil once it is over. After a reboot it runs again from the boot.
  package func secondsLeft(at now: Moment) -> Int? {
    let left = (boot == now.boot ? start : .zero) + length - now.uptime
    return left > .zero ? Int(left.components.seconds) + (left.components.attoseconds > 0 ? 1 : 0) : nil
  }
}

/// A user's wrong fingers in a row, across every prompt and app.
package struct Misses: Equatable, Sendable {
  package private(set) var count: Int
  package private(set) var isLockedOut: Bool
  package private(set) var pause: Pause?

  package init(count: Int = 0, isLockedOut: Bool = false, pause: Pause? = nil) {
    (self.count, self.isLockedOut, self.pause) = (count, isLockedOut, pause)
  }

  package mutating func add(under rules: PolicySettings, at now: Moment) {
    count += 1
    if count >= rules.lockoutAfter { isLockedOut = true }
    if count % rules.attempts == 0 {
      pause = Pause(from: now, seconds: rules.pause, doublings: count / rules.attempts - 1)
    }
  }

  package mutating func lockOut() { isLockedOut = true }

  /// Misses to go until the next pause or the lock-out.
  package func triesLeft(under rules: PolicySettings, at now: Moment) -> Int {
    guard refusal(under: rules, at: now) == nil else { return 0 }
    return min(rules.attempts - count % rules.attempts, rules.lockoutAfter - count)
  }

  func refusal(under rules: PolicySettings, at now: Moment) -> Refusal? {
    if isLockedOut || count >= rules.lockoutAfter { return Refusal(.lockedOut) }
    return pause?.secondsLeft(at: now).map {
      Refusal(.tooManyAttempts, "Too many misses; use your password, or try the finger again in \($0) s.")
    }
  }

  /// Forgets a pause that is over, so that a reboot does not bring it back.
  mutating func dropFinishedPause(at now: Moment) {
    if pause?.secondsLeft(at: now) == nil { pause = nil }
  }
}

/// Slows down guessing the account password through the service. The system's own prompts are not affected.
package struct WrongPasswords: Equatable, Sendable {
  package private(set) var count: Int
  package private(set) var pause: Pause?

  package init(count: Int = 0, pause: Pause? = nil) { (self.count, self.pause) = (count, pause) }

  /// The third in a row brings 2 s, and each further one doubles that, up to 256 s.
  package mutating func add(at now: Moment) {
    count += 1
    if count >= 3 { pause = Pause(from: now, seconds: 2, doublings: min(count - 3, 7)) }
  }

  mutating func dropFinishedPause(at now: Moment) {
    if pause?.secondsLeft(at: now) == nil { pause = nil }
  }

  package func refusal(at now: Moment) -> Refusal? {
    pause?.secondsLeft(at: now).map { Refusal(.tooManyAttempts, "Too many wrong passwords; try again in \($0) s.") }
  }
}
