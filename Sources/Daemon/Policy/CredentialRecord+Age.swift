import FingerKeyCore

// When a credential expires. `CredentialRecord+Clocks.swift` explains how time is measured.
//
// Expiry has two steps. An expired credential is refused at once. It is erased only when the date
// has been stable for an hour, so the owner loses nothing if a wrong date is corrected in time.

extension CredentialRecord {
  /// The value of `lifetime` for a credential that never expires.
  private static let unlimitedLifetime: Int = 0

  /// The date on which the credential ends however often it is used, if it has such a date.
  package func expiry(
    as kind: StoredKind,
    under settings: PolicySettings
  ) -> Int? {
    guard let limit = maximumAge(as: kind, under: settings) else { return nil }
    return created + limit
  }

  /// The date on which the credential ends if it is not used again, if that ends it.
  package func expiryIfUnused(
    as kind: StoredKind,
    under settings: PolicySettings
  ) -> Int? {
    guard binding != nil, canExpire(as: kind) else { return nil }
    let end = lastUsed + settings.idleLimit
    return min(end, expiry(as: kind, under: settings) ?? end)
  }

  /// Whether the credential is too old, or has been unused for too long. It is then refused.
  func hasExpired(
    as kind: StoredKind,
    under settings: PolicySettings,
    at now: Moment
  ) -> Bool {
    // A revoked credential keeps its first reason.
    if binding == nil { return false }
    guard canExpire(as: kind) else { return false }
    if timeUnused(at: now) >= settings.idleLimit { return true }
    guard let limit = maximumAge(as: kind, under: settings) else { return false }
    return age(at: now) >= limit
  }

  /// Whether the credential has expired by a date that can be trusted. Only then is it erased.
  func hasExpiredPermanently(
    as kind: StoredKind,
    under settings: PolicySettings,
    at now: Moment
  ) -> Bool {
    guard hasExpired(as: kind, under: settings, at: now) else { return false }

    // Someone may still correct the date.
    guard dateIsTrusted(at: now) else { return false }

    // The dates alone must show the expiry too, because a faulty hardware clock can add years to
    // the uptime during one sleep.
    if now.date >= lastUsed + settings.idleLimit { return true }
    guard let endDate = expiry(as: kind, under: settings) else { return false }
    return now.date >= endDate
  }

  func whenUnused(as kind: StoredKind) -> KindRules.WhenUnused {
    isLasting ? .requirePassword : kind.rules.whenUnused
  }

  func canExpire(as kind: StoredKind) -> Bool {
    switch whenUnused(as: kind) {
    case .requirePassword: false
    case .expire: lifetime != Self.unlimitedLifetime
    }
  }

  /// The seconds since the last use.
  func timeUnused(at now: Moment) -> Int {
    // Within one boot, the uptime gives the exact answer.
    if let seconds = now.seconds(since: clocks.lastUsed) { return seconds }

    let byDates = now.date - lastUsed
    // Without a reading, the use may have been in this boot, so the uptime shows nothing.
    if clocks.lastUsed == nil { return max(byDates, 0) }

    // A use in an earlier boot was before this boot began, whatever the date says.
    return max(byDates, now.secondsSinceBoot)
  }

  /// The seconds since the credential was created.
  func age(at now: Moment) -> Int {
    // Within one boot, the uptime gives the exact answer.
    if let seconds = now.seconds(since: clocks.created) { return seconds }

    // Take the larger of two estimates, so that a date that was set back does not lower the age.
    let byDates = now.date - created
    let byLastUse = ageAtLastUse + timeUnused(at: now)
    return max(byDates, byLastUse)
  }

  private var ageAtLastUse: Int {
    guard let use = clocks.lastUsed else { return max(lastUsed - created, 0) }
    if let seconds = use.seconds(since: clocks.created) { return seconds }
    return max(use.date - created, 0)
  }

  private func maximumAge(
    as kind: StoredKind,
    under settings: PolicySettings
  ) -> Int? {
    guard kind.rules.hasMaximumAge, !isLasting else { return nil }
    guard let lifetime else { return settings.tokenLifetime }
    if lifetime == Self.unlimitedLifetime { return nil }
    // Any other lifetime can only shorten the machine's limit.
    return min(lifetime, settings.tokenLifetime)
  }
}
