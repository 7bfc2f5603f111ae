import FingerKeyCore

/// The manual's table of rules under the default settings, written down a second time. It does not import `Policy`,
/// and works differently: events mark the credentials that they spoil, and a pause is a countdown.
/// Its date is always right; `WrongDateTests` has the rest.
struct Model {
  enum Kind: CaseIterable { case signIn, token, lastingToken }

  struct Credential {
    var stored: Int
    var used: Int
    var fingersChanged = false
    var passwordChanged = false
    var isAsleep = false
    var seenExpired: Int?
    var revoked: Reason?
  }

  var date = firstDay
  var isSwitchedOn = true
  var isAccountOpen = true
  var isAtSeat = true
  var canReadPrints = true
  private(set) var credentials: [Kind: Credential] = [:]
  private var misses = 0
  private var isLocked = false
  private var pause: (length: Int, left: Int)?

  // MARK: What happens around the service

  mutating func pass(_ seconds: Int) {
    date += seconds
    pause?.left -= seconds
  }

  mutating func reboot() {
    pause = pause.map { ($0.length, $0.length) }
    for kind in Kind.allCases { credentials[kind]?.seenExpired = nil }
  }

  mutating func changeFingers() { for kind in Kind.allCases { credentials[kind]?.fingersChanged = true } }
  mutating func changePassword() { credentials[.signIn]?.passwordChanged = true }

  // MARK: What the service is asked

  mutating func verdict(_ kind: Kind, creating: Bool) -> Reason? {
    notice()
    let credential = creating ? nil : credentials[kind]
    let table: [(applies: Bool, reason: Reason?)] = [
      (!isSwitchedOn, .disabledByAdmin),
      (!isAccountOpen, .accountLocked),
      (!isAtSeat, .notLocal),
      (credential?.revoked != nil, credential?.revoked),
      (credential?.seenExpired != nil, .expired),
      (credential == nil && !creating, .notEnabled),
      (isLocked, .lockedOut),
      (pause != nil, .tooManyAttempts),
      (credential?.isAsleep == true, .idle),
      (!canReadPrints, .enrollmentUnknown),
    ]
    return table.first { $0.applies }?.reason
  }

  mutating func match(_ kind: Kind, creating: Bool) {
    misses = 0
    if creating { credentials[kind] = Credential(stored: date, used: date) }
    if credentials[kind]!.used < date { credentials[kind]!.used = date }
  }

  mutating func miss() {
    misses += 1
    if misses == 3 { pause = (30, 30) }
    if misses == 6 { pause = (60, 60) }
    if misses == 9 { isLocked = true }
  }

  mutating func lock() { isLocked = true }

  mutating func revokeAll() {
    notice()
    for (kind, credential) in credentials where credential.revoked == nil { credentials[kind]?.revoked = .revoked }
  }

  mutating func password() {
    notice()
    (misses, isLocked, pause) = (0, false, nil)
    for (kind, var credential) in credentials where credential.isAsleep {
      credential.used = date
      credential.isAsleep = false
      credentials[kind] = credential
    }
  }

  /// The service sees the world only when it is asked something.
  private mutating func notice() {
    if let left = pause?.left, left <= 0 { pause = nil }
    for (kind, var credential) in credentials where credential.revoked == nil {
      let (age, rest) = (date - credential.stored, date - credential.used)
      if kind == .token, age >= 30 * day || rest >= 7 * day { credential.seenExpired = credential.seenExpired ?? date }
      if let seen = credential.seenExpired, date - seen >= 3600 { credential.revoked = .expired }
      if credential.passwordChanged { credential.revoked = .passwordChanged }
      if credential.fingersChanged, canReadPrints { credential.revoked = .enrollmentChanged }
      if kind == .signIn, rest >= 7 * day { credential.isAsleep = true }
      credentials[kind] = credential
    }
  }
}
