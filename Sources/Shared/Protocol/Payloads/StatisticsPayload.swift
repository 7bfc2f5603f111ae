import FingerKeyDBus

/// The result of `GetStatistics`.
package struct StatisticsPayload: Equatable, Sendable {
  package var matches: Int = 0
  package var misses: Int = 0
  /// Prompts that ended without a match after a miss or a reader fault.
  package var failures: Int = 0
  /// Prompts that ended without a match, for any reason.
  package var fallbacks: Int = 0
  package var fingerSignIns: Int = 0
  package var passwordSignIns: Int = 0
  /// The time from the request to the match, summed over all matches.
  package var matchMilliseconds: Int = 0

  package init() {}

  package init(_ fields: BusDictionary) {
    matches = fields[.matches]?.integer ?? 0
    misses = fields[.misses]?.integer ?? 0
    failures = fields[.failures]?.integer ?? 0
    fallbacks = fields[.fallbacks]?.integer ?? 0
    fingerSignIns = fields[.fingerSignIns]?.integer ?? 0
    passwordSignIns = fields[.passwordSignIns]?.integer ?? 0
    matchMilliseconds = fields[.matchMilliseconds]?.integer ?? 0
  }

  package var fields: BusDictionary {
    var fields = BusDictionary()
    fields[.matches] = .count(matches)
    fields[.misses] = .count(misses)
    fields[.failures] = .count(failures)
    fields[.fallbacks] = .count(fallbacks)
    fields[.fingerSignIns] = .count(fingerSignIns)
    fields[.passwordSignIns] = .count(passwordSignIns)
    fields[.matchMilliseconds] = .uint64(UInt64(clamping: matchMilliseconds))
    return fields
  }
}
