import FingerKeyCore

/// A second implementation of the manual's table of rules, under the default settings.
///
/// It does not import the policy, and it works differently: events mark the credentials that they
/// invalidate, and a pause is a countdown. Its date is always right. `WrongDateTests` covers
/// wrong dates.
struct ReferenceModel {
  enum ModelKind: CaseIterable {
    case signIn
    case token
    /// A token that never expires.
    case lastingToken
  }

  private struct ModelCredential {
    var created: Int
    var lastUsed: Int
    var fingersChanged = false
    var passwordChanged = false
    var isIdle = false
    /// The date on which the service first found it expired in this boot.
    var seenExpired: Int?
    var revoked: Reason?
  }

  private struct Countdown {
    let length: Int
    var remaining: Int

    init(_ length: Int) {
      self.length = length
      remaining = length
    }
  }

  var date = firstDay
  var isEnabled = true
  var isAccountOpen = true
  var isAtSeat = true
  var canReadPrints = true
  private var credentials: [ModelKind: ModelCredential] = [:]
  private var misses = 0
  private var isLockedOut = false
  private var pause: Countdown?

  // MARK: Events outside the service

  mutating func pass(_ seconds: Int) {
    date += seconds
    pause?.remaining -= seconds
  }

  mutating func reboot() {
    if let length = pause?.length {
      pause = Countdown(length)
    }
    for kind in ModelKind.allCases {
      credentials[kind]?.seenExpired = nil
    }
  }

  mutating func changeFingers() {
    for kind in ModelKind.allCases {
      credentials[kind]?.fingersChanged = true
    }
  }

  mutating func changePassword() {
    credentials[.signIn]?.passwordChanged = true
  }

  // MARK: Requests to the service

  /// Makes a request, and returns the reason if it is refused.
  mutating func ask(_ kind: ModelKind, creating: Bool) -> Reason? {
    review()
    if !isEnabled { return .disabledByAdmin }
    if !isAccountOpen { return .accountLocked }
    if !isAtSeat { return .notLocal }

    var isIdle = false
    if !creating {
      guard let credential = credentials[kind] else { return .notEnabled }
      if let reason = credential.revoked { return reason }
      if credential.seenExpired != nil { return .expired }
      isIdle = credential.isIdle
    }

    if isLockedOut { return .lockedOut }
    if pause != nil { return .tooManyAttempts }
    if isIdle { return .idle }
    if !canReadPrints { return .enrollmentUnknown }
    return nil
  }

  mutating func match(_ kind: ModelKind, creating: Bool) {
    misses = 0
    if creating {
      credentials[kind] = ModelCredential(created: date, lastUsed: date)
    }
    if credentials[kind]!.lastUsed < date {
      credentials[kind]!.lastUsed = date
    }
  }

  mutating func miss() {
    misses += 1
    switch misses {
    case 3: pause = Countdown(30)
    case 6: pause = Countdown(60)
    case 9: isLockedOut = true
    default: break
    }
  }

  mutating func lockOut() {
    isLockedOut = true
  }

  mutating func revokeAll() {
    review()
    for (kind, credential) in credentials where credential.revoked == nil {
      credentials[kind]?.revoked = .revoked
    }
  }

  mutating func givePassword() {
    review()
    misses = 0
    isLockedOut = false
    pause = nil
    for (kind, var credential) in credentials where credential.isIdle {
      credential.lastUsed = date
      credential.isIdle = false
      credentials[kind] = credential
    }
  }

  /// The service notices changes only when it gets a request.
  private mutating func review() {
    if let remaining = pause?.remaining, remaining <= 0 {
      pause = nil
    }
    for (kind, credential) in credentials where credential.revoked == nil {
      credentials[kind] = reviewed(credential, as: kind)
    }
  }

  private func reviewed(
    _ stored: ModelCredential,
    as kind: ModelKind
  ) -> ModelCredential {
    var credential = stored
    let isTooOld = date - credential.created >= 30 * day
    let isUnused = date - credential.lastUsed >= 7 * day

    if kind == .token && (isTooOld || isUnused) {
      credential.seenExpired = credential.seenExpired ?? date
    }
    if kind == .signIn && isUnused {
      credential.isIdle = true
    }

    // If several of these apply, the last one gives the reason.
    if let seenExpired = credential.seenExpired, date - seenExpired >= hour {
      credential.revoked = .expired
    }
    if credential.passwordChanged {
      credential.revoked = .passwordChanged
    }
    if credential.fingersChanged && canReadPrints {
      credential.revoked = .enrollmentChanged
    }
    return credential
  }
}
