import FingerKeyCore
import FingerKeyMessages

/// Slows down guessing of the account password through the service.
///
/// The third wrong password in a row starts a pause of 2 s. Each further one doubles the pause, up
/// to 256 s. The system's own password prompts are not affected.
package struct WrongPasswords: Equatable, Sendable {
  private static let countAtFirstPause: Int = 3
  private static let firstPauseSeconds: Int = 2
  private static let mostDoublings: Int = 7

  package private(set) var count: Int
  package private(set) var pause: Pause?

  package init(
    count: Int = 0,
    pause: Pause? = nil
  ) {
    self.count = count
    self.pause = pause
  }

  /// Counts one wrong password.
  package mutating func add(at now: Moment) {
    count += 1
    guard count >= Self.countAtFirstPause else { return }

    let doublings = count - Self.countAtFirstPause
    pause = Pause(
      from: now,
      seconds: Self.firstPauseSeconds,
      doublings: min(doublings, Self.mostDoublings)
    )
  }

  /// The reason not to check a password yet, if a pause is running.
  package func refusal(at now: Moment) -> Refusal? {
    guard let seconds = pause?.secondsLeft(at: now) else { return nil }
    let message = RefusalMessage.pausedAfterWrongPasswords(seconds: seconds)
    return Refusal(.tooManyAttempts, message)
  }

  /// Removes a pause that is over, so that a reboot does not start it again.
  mutating func dropFinishedPause(at now: Moment) {
    if pause?.secondsLeft(at: now) == nil {
      pause = nil
    }
  }
}
