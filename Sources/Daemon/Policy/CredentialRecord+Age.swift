import FingerKeyCore

/// What is remembered beside a credential's two dates, so that a wrong date neither ends nor prolongs it.
package struct ClockReadings: Equatable, Sendable {
  /// Nil if only the date is known.
  package var created: Moment?
  package var lastUsed: Moment?
  /// When it was first seen in this boot, or first seen to have expired by the same date.
  package var steadySince: Moment?
  /// `Moment.bootDate` when the account password last vouched for a date that was in doubt.
  package var acceptedBootDate: Int?

  package init() {}
}

// Within one boot, time is measured on the clock that cannot be set. Only the time while the machine was off has to
// be taken from the date.

extension CredentialRecord {
  /// A smaller step of the date is taken for drift.
  private static let drift: Int = 60
  /// A larger step of the date needs the password.
  private static let largestStep: Int = 86400
  /// A date that nobody has corrected for this long is believed.
  private static let provingTime: Int = 3600

  /// Only a token has an end date.
  package func expiry(as kind: StoredKind, under rules: PolicySettings) -> Int? {
    longestLife(as: kind, under: rules).map { created + $0 }
  }

  /// Whether it is too old, or has been unused for too long. It is then refused, but not yet erased.
  func hasExpired(as kind: StoredKind, under rules: PolicySettings, at now: Moment) -> Bool {
    guard binding != nil, canExpire(as: kind) else { return false }
    if timeUnused(at: now) >= rules.idleLimit { return true }
    return age(at: now) >= longestLife(as: kind, under: rules) ?? .max
  }

  /// Whether it has expired by a date that has proved stable. Only then is it erased.
  func hasExpiredForGood(as kind: StoredKind, under rules: PolicySettings, at now: Moment) -> Bool {
    guard hasExpired(as: kind, under: rules, at: now), hasBeenSteady(until: now) else { return false }
    // The date has to agree, since a faulty hardware clock can make a sleep look years long.
    return now.date >= min(lastUsed + rules.idleLimit, expiry(as: kind, under: rules) ?? .max)
  }

  /// Takes in a reading of the clocks.
  mutating func observeClocks(as kind: StoredKind, under rules: PolicySettings, at now: Moment) {
    created = Self.date(created, of: clocks.created, following: now)
    lastUsed = Self.date(lastUsed, of: clocks.lastUsed, following: now)
    if kind == .signIn {
      // It stays idle until the password, so that setting the clock back does not undo that.
      isIdle = isIdle || dateIsInDoubt(at: now) || timeUnused(at: now) >= rules.idleLimit
      return
    }
    isIdle = dateIsInDoubt(at: now)
    guard canExpire(as: kind) else { return }
    if beginsSteadyTime(as: kind, under: rules, at: now) { clocks.steadySince = now }
    if hasBeenSteady(until: now), !hasExpired(as: kind, under: rules, at: now) { measureByUptime(from: now) }
  }

  /// A date that is behind does not go into the record, where it would look like time passed once it is corrected.
  mutating func noteUse(at now: Moment) {
    var use = now
    if let previous = clocks.lastUsed, previous.boot == now.boot {
      use.date = previous.bootDate + now.secondsSinceBoot
    } else {
      use.date = lastUsed + max(timeUnused(at: now), 0)
    }
    clocks.lastUsed = use
    lastUsed = Self.date(use.date, of: use, following: now)
  }

  /// After the account password. What can expire keeps its age, and only accepts the date. The rest starts afresh.
  mutating func wake(as kind: StoredKind, at now: Moment) {
    isIdle = false
    if canExpire(as: kind) {
      clocks.acceptedBootDate = now.bootDate
      return
    }
    lastUsed = now.date
    clocks.lastUsed = now
  }

  private func canExpire(as kind: StoredKind) -> Bool { kind != .signIn && lifetime != 0 }

  private func longestLife(as kind: StoredKind, under rules: PolicySettings) -> Int? {
    kind == .token && lifetime != 0 ? min(lifetime ?? .max, rules.tokenLifetime) : nil
  }

  private func timeUnused(at now: Moment) -> Int {
    if let seconds = now.seconds(since: clocks.lastUsed) { return seconds }
    // A use in an earlier boot lies at least this boot's uptime back, whatever the date says.
    let atLeast = clocks.lastUsed == nil ? 0 : now.secondsSinceBoot
    return max(now.date - lastUsed, atLeast)
  }

  private func age(at now: Moment) -> Int {
    if let seconds = now.seconds(since: clocks.created) { return seconds }
    let byDates = max((clocks.lastUsed?.date ?? lastUsed) - created, 0)
    let ageAtLastUse = clocks.lastUsed?.seconds(since: clocks.created) ?? byDates
    return max(now.date - created, ageAtLastUse + timeUnused(at: now))
  }

  private func dateIsInDoubt(at now: Moment) -> Bool {
    if let accepted = clocks.acceptedBootDate, abs(now.bootDate - accepted) <= Self.largestStep { return false }
    if let use = clocks.lastUsed, use.boot == now.boot { return abs(now.bootDate - use.bootDate) > Self.largestStep }
    return now.date < lastUsed - Self.largestStep
  }

  /// A date that was set during this boot is never believed in it, since either it or the one before was wrong.
  private func beginsSteadyTime(as kind: StoredKind, under rules: PolicySettings, at now: Moment) -> Bool {
    guard let since = clocks.steadySince, since.boot == now.boot else { return true }
    guard !dateWasSet(between: since, and: now) else { return false }
    return hasExpired(as: kind, under: rules, at: since) != hasExpired(as: kind, under: rules, at: now)
  }

  private func hasBeenSteady(until now: Moment) -> Bool {
    guard let since = clocks.steadySince, let seconds = now.seconds(since: since) else { return false }
    return seconds >= Self.provingTime && !dateWasSet(between: since, and: now)
  }

  private func dateWasSet(between earlier: Moment, and now: Moment) -> Bool {
    abs(now.bootDate - earlier.bootDate) > Self.drift
  }

  /// Places what happened in earlier boots on this boot's clock, so that setting the date no longer moves it.
  private mutating func measureByUptime(from now: Moment) {
    let creation = Moment(date: created, boot: now.boot, uptime: now.uptime - .seconds(age(at: now)))
    let use = Moment(date: lastUsed, boot: now.boot, uptime: now.uptime - .seconds(timeUnused(at: now)))
    if clocks.created?.boot != now.boot { clocks.created = creation }
    if clocks.lastUsed?.boot != now.boot { clocks.lastUsed = use }
  }

  /// The date of something that happened in this boot, for later boots to go by. It moves forward with the clock, which
  /// may have been behind, but never back past what the clock said then.
  private static func date(_ stored: Int, of moment: Moment?, following now: Moment) -> Int {
    guard let moment, let seconds = now.seconds(since: moment) else { return stored }
    let date = max(now.date - seconds, moment.date)
    return abs(date - stored) > drift ? date : stored
  }
}
