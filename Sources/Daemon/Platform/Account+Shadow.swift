import FingerKeyCore

extension Account {
  /// The account's line in the shadow file. Dates are days since 1970, and -1 means "not set".
  package struct Shadow: Sendable {
    /// This value of `lastChange` forces a new password at the next login.
    private static let forcedResetDay: Int = 0

    package var hash: Secret
    /// The day of the last password change.
    package var lastChange: Int = -1
    /// The number of days after which the password must be changed.
    package var maximumAge: Int = -1
    /// The number of further days for which the old password is still accepted.
    package var graceDays: Int = -1
    /// The day on which the account expires.
    package var expiry: Int = -1

    package init(hash: Secret) {
      self.hash = hash
    }

    var forcesReset: Bool {
      lastChange == Self.forcedResetDay
    }

    func locksAccount(onDay today: Int) -> Bool {
      if hash.hasLockMark { return true }
      if accountHasExpired(onDay: today) { return true }
      return passwordIsPastGracePeriod(onDay: today)
    }

    private func accountHasExpired(onDay today: Int) -> Bool {
      guard expiry >= 0 else { return false }
      return today >= expiry
    }

    private func passwordIsPastGracePeriod(onDay today: Int) -> Bool {
      // The rule applies only if all three fields are set.
      guard lastChange > Self.forcedResetDay else { return false }
      guard maximumAge >= 0 else { return false }
      guard graceDays >= 0 else { return false }

      // Before version 1.6, PAM allowed one more day.
      let age = today - lastChange
      return age >= maximumAge &+ graceDays
    }
  }
}
