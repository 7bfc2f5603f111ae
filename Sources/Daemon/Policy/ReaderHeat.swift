import Glibc

/// An upper bound for the temperature that libfprint assumes for a reader.
///
/// libfprint has no sensor. It calculates a value between 0 and 1 from the time spent scanning, and
/// turns the reader off at 0.731. Its clock stands still while the machine sleeps, so every time
/// here is on that clock too (`CLOCK_MONOTONIC`).
package struct ReaderHeat: Equatable, Sendable {
  /// A new fprintd process starts at this temperature. fprintd can start again at any time, so the
  /// bound never falls below it.
  package static let startTemperature: Double = 0.269
  /// A reader that has not scanned for a long time.
  package static let cold: ReaderHeat = ReaderHeat(temperature: startTemperature, time: .zero)

  private static let heatingTimeConstant: Duration = .seconds(180)
  private static let coolingTimeConstant: Duration = .seconds(540)
  /// The drivers that turn libfprint's calculation off, by their names in the print store.
  private static let driversWithoutLimit: Set<String> = [
    "elanmoc", "focaltech_moc", "fpcmoc", "goodixmoc", "realtek", "synaptics",
  ]

  /// The temperature at `time`.
  package let temperature: Double
  /// When the last scan ended.
  package let time: Duration

  package init(temperature: Double, time: Duration) {
    self.temperature = temperature
    self.time = time
  }

  /// Whether libfprint turns this driver's readers off. An unknown driver counts as limited.
  package static func limits(driver: String) -> Bool {
    !driversWithoutLimit.contains(driver)
  }

  package func temperature(at now: Duration) -> Double {
    let idleTime = max(now - time, .zero)
    let cooled = temperature * exp(-(idleTime / Self.coolingTimeConstant))
    return max(cooled, Self.startTemperature)
  }

  package func afterScan(from start: Duration, to end: Duration) -> ReaderHeat {
    let distanceToMaximum = 1 - temperature(at: start)
    let remainingShare = exp(-((end - start) / Self.heatingTimeConstant))
    return ReaderHeat(temperature: 1 - distanceToMaximum * remainingShare, time: end)
  }

  /// How long a scan that starts now takes to reach `limit`.
  func scanTime(upTo limit: Double, at now: Duration) -> Duration {
    let current = temperature(at: now)
    guard current < limit else { return .zero }
    return Self.heatingTimeConstant * log((1 - current) / (1 - limit))
  }

  /// How long the reader must cool before a scan of this length stays below `limit`.
  func coolingTime(beforeScanOf length: Duration, upTo limit: Double, at now: Duration) -> Duration {
    let highestStart = 1 - (1 - limit) * exp(length / Self.heatingTimeConstant)
    let current = temperature(at: now)
    guard current > highestStart else { return .zero }
    return Self.coolingTimeConstant * log(current / highestStart)
  }
}
