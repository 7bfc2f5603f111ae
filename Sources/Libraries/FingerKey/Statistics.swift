import FingerKeyDBus
import FingerKeyProtocol

/// Figures from the audit trail of the last 30 days. A ratio is nil while its divisor is zero.
public struct Statistics: Equatable, Sendable {
  private static let millisecondsPerSecond: Int = 1000

  /// The number of prompts that ended in a match.
  public let matches: Int
  /// The number of touches with a wrong finger.
  public let misses: Int
  /// The number of prompts that ended without a match after a miss or a reader fault.
  public let failures: Int
  /// The number of prompts that ended without a match, for any reason.
  public let fallbacks: Int
  /// The number of system sign-ins by finger.
  public let fingerSignIns: Int
  /// The number of system sign-ins by password, while sign-in by finger was on.
  public let passwordSignIns: Int
  private let matchMilliseconds: Int

  init(_ fields: BusDictionary) {
    let payload = StatisticsPayload(fields)
    matches = payload.matches
    misses = payload.misses
    failures = payload.failures
    fallbacks = payload.fallbacks
    fingerSignIns = payload.fingerSignIns
    passwordSignIns = payload.passwordSignIns
    matchMilliseconds = payload.matchMilliseconds
  }

  /// Of the prompts at which the finger was tried, the share that ended in a match.
  public var successRate: Double? {
    ratio(matches, to: matches + failures)
  }

  /// How many misses there were for every 100 matches.
  public var missesPer100Matches: Double? {
    ratio(100 * misses, to: matches)
  }

  /// Of system sign-ins, the share by finger.
  public var fingerShare: Double? {
    ratio(fingerSignIns, to: fingerSignIns + passwordSignIns)
  }

  /// Of all prompts, the share that ended without a match.
  public var fallbackShare: Double? {
    ratio(fallbacks, to: matches + fallbacks)
  }

  /// The mean time from the request to the match.
  public var meanSeconds: Double? {
    ratio(matchMilliseconds, to: Self.millisecondsPerSecond * matches)
  }

  private func ratio(_ part: Int, to whole: Int) -> Double? {
    guard whole > 0 else { return nil }
    return Double(part) / Double(whole)
  }
}
