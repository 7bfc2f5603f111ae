import FingerKeyCore
import FingerKeyPolicy
import Testing

struct ModelTests {
  @Test func randomLivesFollowTheTableOfRules() throws {
    var outcomes: [Reason?: Int] = [:]
    for seed in 1...200 {
      var life = Life(seed: seed)
      for _ in 0..<300 { try life.step() }
      outcomes.merge(life.outcomes, uniquingKeysWith: +)
    }
    // A walk that never reached a rule would prove nothing about it.
    let reached: [Reason?] = [
      nil, .disabledByAdmin, .accountLocked, .notLocal, .enrollmentChanged, .passwordChanged, .expired, .revoked,
      .notEnabled, .lockedOut, .tooManyAttempts, .idle, .enrollmentUnknown,
    ]
    #expect(reached.filter { outcomes[$0, default: 0] < 50 }.isEmpty, "\(outcomes)")
  }
}

/// Does the same random things to a `UserState` and to the `Model`.
private struct Life {
  private(set) var outcomes: [Reason?: Int] = [:]
  private let seed: Int
  private var state: UInt64
  private var steps = 0
  private var (ledger, model) = (UserState(), Model())
  private var clock = PolicyInput.usual.now
  private var (fingers, password) = (0, 0)
  /// The fingers that were enrolled when each credential was made.
  private var trusted: [Model.Kind: Int] = [:]

  init(seed: Int) { (self.seed, state) = (seed, UInt64(seed)) }

  private var place: Comment { "seed \(seed), step \(steps)" }

  private var facts: PolicyInput {
    var facts = PolicyInput.usual
    facts.now = Moment(date: model.date, boot: clock.boot, uptime: clock.uptime)
    facts.rules?.isEnabled = model.isSwitchedOn
    facts.accountIsLocked = !model.isAccountOpen
    facts.origin.place = model.isAtSeat ? .activeSession(isUsers: true) : .elsewhere
    facts.enrollment = model.canReadPrints ? Array(String(fingers).utf8) : nil
    facts.password = Array(String(password).utf8)
    return facts
  }

  mutating func step() throws {
    steps += 1
    switch roll(100) {
    case 0..<25: try prompt(creating: false, matches: true)
    case 25..<35: try prompt(creating: true, matches: true)
    case 35..<65: try prompt(creating: roll(2) == 0, matches: false)
    case 65..<69: try givePassword()
    default: event()
    }
  }

  private mutating func prompt(creating: Bool, matches: Bool) throws {
    let kind = pick(Model.Kind.allCases)
    let id = kind == .signIn ? .signIn : CredentialID(.token, kind == .token ? "a" : "b")
    let ask = AccessRequest(creating ? .create : .use, id)
    let refused = ledger.refusal(for: ask, given: facts)?.reason
    let expected = model.verdict(kind, creating: creating)
    try #require(refused == expected, place)
    guard refused == nil else {
      outcomes[refused, default: 0] += 1
      return
    }
    guard matches else {
      ledger.misses.add(under: PolicySettings(), at: facts.now)
      return model.miss()
    }

    let (scanned, scannedFingers) = (try #require(facts.enrollment), fingers)
    if roll(5) == 0 { event() }
    let verdict = model.verdict(kind, creating: creating) ?? (fingers == scannedFingers ? nil : .enrollmentChanged)
    let binding: Binding
    do { binding = try ledger.acceptMatch(of: scanned, for: ask, given: facts) } catch {
      return try #require(error.reason == verdict, place)
    }
    if creating {
      ledger.records[id] = CredentialRecord(binding, given: facts)
      ledger.records[id]?.lifetime = kind == .lastingToken ? 0 : nil
      trusted[kind] = scannedFingers
    }
    try #require(trusted[kind] == fingers, "released under changed fingers; \(place)")
    try #require(verdict == nil, place)
    model.match(kind, creating: creating)
    outcomes[nil, default: 0] += 1
  }

  private mutating func givePassword() throws {
    try #require(ledger.wrongPasswords.refusal(at: facts.now) == nil, "the password path is closed; \(place)")
    let revoked = ledger.records.compactMapValues(\.revocation)
    ledger.acceptPassword(given: facts)
    model.password()
    for (id, reason) in revoked {
      try #require(ledger.records[id]?.revocation == reason, "a password undid a revocation; \(place)")
    }
    for id in ledger.records.keys {
      let left = ledger.refusal(for: AccessRequest(.use, id), given: facts)?.reason
      try #require(![.lockedOut, .tooManyAttempts, .idle].contains(left), "the password did not lift it; \(place)")
    }
  }

  private mutating func event() {
    (model.isSwitchedOn, model.isAccountOpen, model.isAtSeat, model.canReadPrints) = (true, true, true, true)
    switch roll(50) {
    case 0: model.isSwitchedOn = false
    case 1: model.isAccountOpen = false
    case 2: model.isAtSeat = false
    case 3: model.canReadPrints = false
    case 4, 5:
      fingers += 1
      model.changeFingers()
      model.canReadPrints = roll(3) > 0
    case 6:
      password += 1
      model.changePassword()
    case 7:
      ledger.misses.lockOut()
      model.lock()
    case 8:
      ledger.review(facts)
      for id in ledger.records.keys { ledger.revoke(id, because: .revoked) }
      model.revokeAll()
    case 9...12:
      (clock.boot, clock.uptime) = ("boot \(steps)", .zero)
      model.reboot()
    default:
      let seconds = pick([1, 29, 30, 30, 59, 60, 60, day, 3 * day, 6 * day, 7 * day - 1])
      clock.uptime += .seconds(seconds)
      model.pass(seconds)
    }
  }

  private mutating func pick<Choice>(_ choices: [Choice]) -> Choice { choices[roll(choices.count)] }

  /// A linear congruential generator of our own, so that a seed means the same under every toolchain.
  private mutating func roll(_ sides: Int) -> Int {
    state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    return Int(state >> 33) % sides
  }
}
