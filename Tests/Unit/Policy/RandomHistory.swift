import FingerKeyCore
import FingerKeyPolicy
import Testing

/// Applies the same random steps to a `UserState` and to the `ReferenceModel`, and compares them.
struct RandomHistory {
  private typealias ModelKind = ReferenceModel.ModelKind

  /// These lie at and next to the limits of the pauses and of `idle-limit`.
  private static let waitingTimes = [1, 29, 30, 30, 59, 60, 60, day, 3 * day, 6 * day, 7 * day - 1]

  /// How often each reason was given. The key nil counts the requests that were granted.
  private(set) var outcomes: [Reason?: Int] = [:]
  private let seed: Int
  private var randomState: UInt64
  private var steps = 0
  private var state = UserState()
  private var model = ReferenceModel()
  private var clock = PolicyInput.usual.now
  private var fingersVersion = 0
  private var passwordVersion = 0
  /// The value of `fingersVersion` when each credential was created.
  private var trustedFingers: [ModelKind: Int] = [:]

  init(seed: Int) {
    self.seed = seed
    randomState = UInt64(seed)
  }

  mutating func step() throws {
    steps += 1
    switch roll(100) {
    case 0..<25: try prompt(creating: false, matches: true)
    case 25..<35: try prompt(creating: true, matches: true)
    case 35..<65: try prompt(creating: roll(2) == 0, matches: false)
    case 65..<69: try givePassword()
    default: applyRandomEvent()
    }
  }

  private var position: Comment {
    "seed \(seed), step \(steps)"
  }

  private var input: PolicyInput {
    var input = PolicyInput.usual
    input.now = Moment(
      date: model.date,
      boot: clock.boot,
      uptime: clock.uptime
    )
    input.settings?.isEnabled = model.isEnabled
    input.accountIsLocked = !model.isAccountOpen
    input.enrollment = Array(String(fingersVersion).utf8)
    input.password = Array(String(passwordVersion).utf8)
    if !model.isAtSeat {
      input.origin.place = .elsewhere
    }
    if !model.canReadPrints {
      input.enrollment = nil
    }
    return input
  }

  // MARK: Requests

  private func request(for kind: ModelKind, creating: Bool) -> AccessRequest {
    let id: CredentialID =
      switch kind {
      case .signIn: .signIn
      case .token: CredentialID(.token, "a")
      case .lastingToken: CredentialID(.token, "b")
      }
    return AccessRequest(creating ? .create : .use, id)
  }

  private mutating func prompt(creating: Bool, matches: Bool) throws {
    let kind = pick(ModelKind.allCases)
    let request = request(for: kind, creating: creating)

    let refused = state.reviewAndCheck(request, given: input)?.reason
    let expected = model.ask(kind, creating: creating)
    try #require(refused == expected, position)

    if refused != nil {
      outcomes[refused, default: 0] += 1
    } else if matches {
      try match(kind, creating: creating)
    } else {
      state.misses.add(under: PolicySettings(), at: input.now)
      model.miss()
    }
  }

  private mutating func match(_ kind: ModelKind, creating: Bool) throws {
    let request = request(for: kind, creating: creating)
    let scanned = try #require(input.enrollment)
    let scannedFingers = fingersVersion

    // Sometimes something happens during the scan.
    if roll(5) == 0 {
      applyRandomEvent()
    }
    var expected = model.ask(kind, creating: creating)
    if expected == nil && fingersVersion != scannedFingers {
      expected = .enrollmentChanged
    }

    let binding: Binding
    do {
      binding = try state.acceptMatch(of: scanned, for: request, given: input)
    } catch {
      try #require(error.reason == expected, position)
      return
    }

    if creating {
      var record = CredentialRecord(binding, given: input)
      if kind == .lastingToken {
        record.lifetime = 0
      }
      state.records[request.id] = record
      trustedFingers[kind] = scannedFingers
    }
    try #require(
      trustedFingers[kind] == fingersVersion,
      "released under changed fingers; \(position)"
    )
    try #require(expected == nil, position)
    model.match(kind, creating: creating)
    outcomes[nil, default: 0] += 1
  }

  private mutating func givePassword() throws {
    try #require(
      state.wrongPasswords.refusal(at: input.now) == nil,
      "the password cannot be checked; \(position)"
    )
    let revoked = state.records.compactMapValues(\.revocation)
    state.acceptPassword(given: input)
    model.givePassword()

    for (id, reason) in revoked {
      try #require(
        state.records[id]?.revocation == reason,
        "a password undid a revocation; \(position)"
      )
    }
    for id in state.records.keys {
      let request = AccessRequest(.use, id)
      let remaining = state.reviewAndCheck(request, given: input)?.reason
      try #require(
        ![.lockedOut, .tooManyAttempts, .idle].contains(remaining),
        "the password did not clear the refusal; \(position)"
      )
    }
  }

  // MARK: Events

  private mutating func applyRandomEvent() {
    // These conditions last only until the next event.
    model.isEnabled = true
    model.isAccountOpen = true
    model.isAtSeat = true
    model.canReadPrints = true

    switch roll(50) {
    case 0:
      model.isEnabled = false
    case 1:
      model.isAccountOpen = false
    case 2:
      model.isAtSeat = false
    case 3:
      model.canReadPrints = false
    case 4, 5:
      fingersVersion += 1
      model.changeFingers()
      model.canReadPrints = roll(3) > 0
    case 6:
      passwordVersion += 1
      model.changePassword()
    case 7:
      state.misses.lockOut()
      model.lockOut()
    case 8:
      state.review(input)
      for id in state.records.keys {
        state.revoke(id, because: .revoked)
      }
      model.revokeAll()
    case 9...12:
      clock.boot = "boot \(steps)"
      clock.uptime = .zero
      model.reboot()
    default:
      let seconds = pick(Self.waitingTimes)
      clock.uptime += .seconds(seconds)
      model.pass(seconds)
    }
  }

  // MARK: Random numbers

  private mutating func pick<Choice>(_ choices: [Choice]) -> Choice {
    choices[roll(choices.count)]
  }

  /// Uses its own linear congruential generator, so that a seed gives the same history under every
  /// toolchain.
  private mutating func roll(_ sides: Int) -> Int {
    let multiplier: UInt64 = 6_364_136_223_846_793_005
    let increment: UInt64 = 1_442_695_040_888_963_407
    randomState = randomState &* multiplier &+ increment
    let highBits = Int(randomState >> 33)
    return highBits % sides
  }
}
