import FingerKeyDBus

/// How long a token may be used.
public enum Lifetime: Equatable, Sendable {
  /// The machine's limits apply. By default they are 30 days, or 7 days without use.
  case standard
  /// The machine's limits apply, or this time if it is shorter.
  case atMost(Duration)
  /// The token does not end because of its age or because it is unused.
  case unlimited
}

extension Lifetime {
  /// The value of the option `lifetime` that means no limit.
  private static let unlimitedSeconds: Int = 0
  private static let shortestSeconds: Int = 1

  /// The value of the option `lifetime`, or nil to leave the option out.
  var busValue: BusValue? {
    switch self {
    case .standard: nil
    case .atMost(let time): .count(max(time.wholeSeconds, Self.shortestSeconds))
    case .unlimited: .count(Self.unlimitedSeconds)
    }
  }
}
