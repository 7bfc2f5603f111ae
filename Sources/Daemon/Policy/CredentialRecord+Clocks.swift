import FingerKeyCore
import FingerKeySettings

// How a record measures time.
//
// There are two clocks. The date can be set to anything, by mistake or on purpose. The uptime
// cannot be set, but it starts again at each boot. So time within one boot is measured by the
// uptime, and the date is needed only for the time while the machine was off.
//
// The date minus the uptime is the date of the boot. That value changes only when someone sets the
// date, so comparing it between two readings shows whether the date was set, and by how much.
//
// A date is in one of three conditions:
// - Doubtful: it has jumped by more than a day. The finger is refused until the password is given.
// - Trusted: it has not been set during this boot, and has been watched for an hour. An expired
//   credential is then erased. A valid one is measured by the uptime for the rest of the boot.
// - Neither: the date is used, but nothing permanent is done because of it.

extension CredentialRecord {
  /// A change of the date up to this size is normal drift.
  private static let largestDrift: Int = TimeSpan.minute
  /// A larger change of the date needs the account password.
  private static let largestJump: Int = TimeSpan.day
  /// A date that nobody has corrected for this long is trusted.
  private static let timeUntilTrusted: Int = TimeSpan.hour

  // MARK: Updating the record

  /// Updates the stored dates, the clock readings and `isIdle` from a new reading of the clocks.
  mutating func updateClocks(
    as kind: StoredKind,
    under settings: PolicySettings,
    at now: Moment
  ) {
    created = Self.correctedDate(created, of: clocks.created, at: now)
    lastUsed = Self.correctedDate(lastUsed, of: clocks.lastUsed, at: now)

    switch whenUnused(as: kind) {
    case .requirePassword:
      // Only the password clears `isIdle` here, so that setting the date back does not clear it.
      if isIdle { return }
      if dateIsDoubtful(at: now) { isIdle = true }
      if timeUnused(at: now) >= settings.idleLimit { isIdle = true }
    case .expire:
      isIdle = dateIsDoubtful(at: now)
      updateTrustInDate(as: kind, under: settings, at: now)
    }
  }

  /// Records that the credential was used.
  ///
  /// A date that is too early is not stored. After its correction, the difference would look like
  /// time without use. So the date of this use is counted forward from the previous use.
  mutating func recordUse(at now: Moment) {
    var use = now
    if let previous = lastUse(inBootOf: now) {
      use.date = previous.bootDate + now.secondsSinceBoot
    } else {
      use.date = lastUsed + max(timeUnused(at: now), 0)
    }
    clocks.lastUsed = use
    lastUsed = Self.correctedDate(use.date, of: use, at: now)
  }

  /// Makes an idle credential usable again, after the account password was accepted.
  mutating func clearIdle(as kind: StoredKind, at now: Moment) {
    isIdle = false
    if canExpire(as: kind) {
      // The password confirms the date, but the credential keeps its age and its time without use.
      clocks.acceptedBootDate = now.bootDate
    } else {
      lastUsed = now.date
      clocks.lastUsed = now
    }
  }

  private mutating func updateTrustInDate(
    as kind: StoredKind,
    under settings: PolicySettings,
    at now: Moment
  ) {
    guard canExpire(as: kind) else { return }
    if mustRestartWatch(as: kind, under: settings, at: now) {
      clocks.steadySince = now
    }
    guard dateIsTrusted(at: now) else { return }
    if hasExpired(as: kind, under: settings, at: now) { return }
    moveReadingsToThisBoot(at: now)
  }

  /// Gives events of earlier boots a negative uptime in this boot. After that, setting the date
  /// does not change how long ago they were.
  private mutating func moveReadingsToThisBoot(at now: Moment) {
    let creation = Moment(
      date: created,
      boot: now.boot,
      uptime: now.uptime - .seconds(age(at: now))
    )
    let use = Moment(
      date: lastUsed,
      boot: now.boot,
      uptime: now.uptime - .seconds(timeUnused(at: now))
    )
    if clocks.created?.boot != now.boot {
      clocks.created = creation
    }
    if clocks.lastUsed?.boot != now.boot {
      clocks.lastUsed = use
    }
  }

  // MARK: Judging the date

  /// Whether the date has been watched for an hour of this boot, and was not set.
  func dateIsTrusted(at now: Moment) -> Bool {
    guard let start = clocks.steadySince else { return false }
    // A watch from an earlier boot does not count.
    guard let seconds = now.seconds(since: start) else { return false }
    if seconds < Self.timeUntilTrusted { return false }
    return !Self.dateWasSet(between: start, and: now)
  }

  private func dateIsDoubtful(at now: Moment) -> Bool {
    // The account password has confirmed this date.
    if let accepted = clocks.acceptedBootDate {
      if abs(now.bootDate - accepted) <= Self.largestJump { return false }
    }

    // Within one boot, a jump in either direction can be seen.
    if let use = lastUse(inBootOf: now) {
      return abs(now.bootDate - use.bootDate) > Self.largestJump
    }

    // After a reboot, a jump forward looks like time while the machine was off.
    return now.date < lastUsed - Self.largestJump
  }

  /// Whether the hour after which the date is trusted starts again at `now`.
  private func mustRestartWatch(
    as kind: StoredKind,
    under settings: PolicySettings,
    at now: Moment
  ) -> Bool {
    guard let start = clocks.steadySince else { return true }
    if start.boot != now.boot { return true }

    // A date that was set during this boot is never trusted in it, because either the new date or
    // the old one was wrong. Keeping the old start keeps that difference visible.
    if Self.dateWasSet(between: start, and: now) { return false }

    // A credential that has just expired gets a full hour before it is erased.
    let wasExpired = hasExpired(as: kind, under: settings, at: start)
    let isExpired = hasExpired(as: kind, under: settings, at: now)
    return wasExpired != isExpired
  }

  private func lastUse(inBootOf now: Moment) -> Moment? {
    guard let use = clocks.lastUsed else { return nil }
    guard use.boot == now.boot else { return nil }
    return use
  }

  private static func dateWasSet(between earlier: Moment, and now: Moment) -> Bool {
    abs(now.bootDate - earlier.bootDate) > largestDrift
  }

  /// The date to store for an event. Later boots have only this date to measure by.
  private static func correctedDate(
    _ storedDate: Int,
    of event: Moment?,
    at now: Moment
  ) -> Int {
    guard let event else { return storedDate }
    // Only the date of an event in this boot can be corrected.
    guard let secondsAgo = now.seconds(since: event) else { return storedDate }

    // The date moves forward if the clock was set forward, because the clock may have been behind.
    // It never moves back past the date that the clock showed at the event.
    let date = max(now.date - secondsAgo, event.date)

    if abs(date - storedDate) <= largestDrift { return storedDate }
    return date
  }
}
