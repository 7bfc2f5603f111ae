import FingerKeyDBus
import FingerKeyMessages

/// One entry of the audit trail. Its texts are safe to print.
public struct AuditEvent: Equatable, Sendable {
  /// Seconds since 1970.
  public let time: Int
  /// Such as `biometric_login_success`.
  public let name: String
  /// The program that asked, as the service identified it.
  public let program: String
  public let kind: CredentialKind?
  /// The PAM service.
  public let service: String?
  public let app: String?
  /// A `Reason`'s name, or `no-match` for a miss.
  public let reason: String?

  init(_ fields: BusDictionary) {
    time = fields["time"]?.integer ?? 0
    name = fields["event"]?.string?.printable ?? ""
    program = fields["program"]?.string?.printable ?? ""
    kind = fields["kind"]?.string.flatMap(CredentialKind.init(rawValue:))
    service = fields["service"]?.string?.printable
    app = fields["app"]?.string?.printable
    reason = fields["reason"]?.string?.printable
  }
}

/// Figures from the audit trail of the last 30 days. A ratio is nil while there is nothing to divide by.
public struct Statistics: Equatable, Sendable {
  public let matches: Int
  public let misses: Int
  /// Prompts that ended without a match after a miss or a reader fault.
  public let failures: Int
  /// Prompts that ended without a match, for any reason.
  public let fallbacks: Int
  public let fingerSignIns: Int
  public let passwordSignIns: Int
  private let matchMilliseconds: Int

  /// Of the prompts at which the finger was tried, the share that ended in a match.
  public var successRate: Double? { ratio(matches, matches + failures) }
  public var missesPer100Matches: Double? { ratio(100 * misses, matches) }
  /// Of system sign-ins, the share by finger.
  public var fingerShare: Double? { ratio(fingerSignIns, fingerSignIns + passwordSignIns) }
  /// Of all prompts, the share that ended without a match.
  public var fallbackShare: Double? { ratio(fallbacks, matches + fallbacks) }
  /// From the request to the match.
  public var meanSeconds: Double? { ratio(matchMilliseconds, 1000 * matches) }

  init(_ fields: BusDictionary) {
    matches = fields["matches"]?.integer ?? 0
    misses = fields["misses"]?.integer ?? 0
    failures = fields["failures"]?.integer ?? 0
    fallbacks = fields["fallbacks"]?.integer ?? 0
    fingerSignIns = fields["finger-sign-ins"]?.integer ?? 0
    passwordSignIns = fields["password-sign-ins"]?.integer ?? 0
    matchMilliseconds = fields["match-milliseconds"]?.integer ?? 0
  }

  private func ratio(_ part: Int, _ whole: Int) -> Double? { whole > 0 ? Double(part) / Double(whole) : nil }
}
