import FingerKeyPolicy
import Glibc
import Testing

/// Locks a screen for hours, beside a second calculation of libfprint's temperature that goes in small steps.
private struct LockedLaptop {
  static let cutOff: Double = 0.731

  let activityIsReported: Bool
  var now: Duration = .seconds(1000)
  var lastActivity: Duration = .seconds(1000)
  var heat: ReaderHeat = .cold
  var temperature: Double = 0.269
  var highestTemperature: Double = 0
  var longestPause: Duration = .zero

  var step: ListeningStep {
    ListeningStep(heat: heat, now: now, lastActivity: lastActivity, activityIsReported: activityIsReported)
  }

  /// Follows the steps until `end`. A scan that has begun runs for its whole length.
  mutating func listen(until end: Duration) {
    while now < end {
      switch step {
      case .scan(let length):
        scan(for: length)
      case .cool(let length):
        longestPause = max(longestPause, length)
        // A real wait never ends early.
        pass(length + .milliseconds(1), scanning: false)
      case .rest:
        pass(end - now, scanning: false)
      }
    }
  }

  mutating func scan(for length: Duration) {
    heat = heat.afterScan(from: now, to: now + length)
    pass(length, scanning: true)
  }

  private mutating func pass(_ length: Duration, scanning: Bool) {
    let parts = 20
    let seconds = length / .seconds(1) / Double(parts)
    for _ in 0..<parts {
      if scanning {
        temperature += (1 - temperature) * (1 - exp(-seconds / 180))
      } else {
        temperature *= exp(-seconds / 540)
      }
    }
    now += length
    highestTemperature = max(highestTemperature, temperature)
  }
}

struct ListeningStepTests {
  private let hour: Duration = .seconds(3600)
  private let sudoTimeout: Duration = .seconds(30)

  @Test func theSecondCalculationReachesTheCutOffAfterThreeMinutes() {
    var laptop = LockedLaptop(activityIsReported: false)
    laptop.scan(for: .seconds(178))
    #expect(laptop.temperature < LockedLaptop.cutOff)
    laptop.scan(for: .seconds(4))
    #expect(laptop.temperature > LockedLaptop.cutOff)
  }

  /// The gaps between the activities range from a key that is held down to an hour.
  @Test(arguments: [true, false], [1, 5, 29, 31, 45, 120, 600, 3600])
  func noActivityHeatsTheReaderSoMuchThatTheNextSudoFails(activityIsReported: Bool, gapSeconds: Int) {
    var laptop = LockedLaptop(activityIsReported: activityIsReported)
    for _ in 0..<200 {
      laptop.listen(until: laptop.now + .seconds(gapSeconds))
      laptop.lastActivity = laptop.now

      var afterSudo = laptop
      afterSudo.scan(for: sudoTimeout)
      #expect(afterSudo.highestTemperature < LockedLaptop.cutOff)
    }
  }

  @Test func withoutAWatcherTheReaderScansInShortTurnsAllNight() {
    var laptop = LockedLaptop(activityIsReported: false)
    laptop.listen(until: laptop.now + hour * 12)
    #expect(laptop.longestPause > .zero)
    #expect(laptop.longestPause <= ListeningStep.pauseBetweenTurns)
    #expect(laptop.highestTemperature < 0.55)
  }

  @Test func withAWatcherTheReaderRestsAndScansAgainAtTheFirstActivity() {
    var laptop = LockedLaptop(activityIsReported: true)
    guard case .scan(let firstScan) = laptop.step else {
      Issue.record("A cold reader did not scan.")
      return
    }
    #expect(firstScan > .seconds(60))
    laptop.scan(for: firstScan)
    #expect(laptop.step == .rest)

    laptop.lastActivity = laptop.now
    #expect(laptop.step == .scan(for: .seconds(30)))
  }

  @Test func onlyKnownDriversAreExemptFromTheLimit() {
    #expect(!ReaderHeat.limits(driver: "synaptics"))
    #expect(ReaderHeat.limits(driver: "egismoc"))
    #expect(ReaderHeat.limits(driver: "a-driver-of-tomorrow"))
  }
}
