import FingerKeySystem

extension Duration {
  private static let microsecondsPerSecond: UInt64 = 1_000_000

  /// The seconds, rounded up so that a short time does not become zero.
  var wholeSeconds: Int {
    let roundedUp = microseconds + Self.microsecondsPerSecond - 1
    return Int(roundedUp / Self.microsecondsPerSecond)
  }
}
