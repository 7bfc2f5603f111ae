import FingerKeyCore
import FingerKeyPolicy

let day = 86400
let firstDay = 1_800_000_000
let notes = CredentialID(.token, "org.example.Notes")
let wallet = CredentialID(.key, "org.example.Wallet")

extension PolicyInput {
  /// An ordinary user at their own seat, under the default settings.
  static var usual: PolicyInput {
    var facts = PolicyInput(now: Moment(date: firstDay, boot: "first", uptime: .seconds(1000)), machine: [1])
    (facts.rules, facts.enrollment, facts.password) = (PolicySettings(), [2], [3])
    (facts.passwordIsLocal, facts.accountIsLocked, facts.accountIsRoot) = (true, false, false)
    facts.origin.place = .activeSession(isUsers: true)
    facts.origin.screenLock = .unlocked
    return facts
  }
}

/// One user's ledger and the facts around it, with sign-in, a token and a key made just now.
struct Scene {
  var ledger = UserState()
  var facts = PolicyInput.usual

  init() throws {
    for id in [.signIn, notes, wallet] { try create(id) }
  }

  mutating func create(_ id: CredentialID, lifetime: Int? = nil) throws {
    let binding = try ledger.acceptMatch(of: facts.enrollment ?? [], for: AccessRequest(.create, id), given: facts)
    var record = CredentialRecord(binding, given: facts)
    (record.lifetime, record.account) = (lifetime, "ann")
    ledger.records[id] = record
  }

  mutating func reason(_ id: CredentialID = .signIn, to purpose: AccessRequest.Purpose = .use, account: String? = nil)
    -> Reason?
  {
    ledger.refusal(for: AccessRequest(purpose, id, account: account), given: facts)?.reason
  }

  mutating func match(_ id: CredentialID = .signIn) throws {
    _ = try ledger.acceptMatch(of: facts.enrollment ?? [], for: AccessRequest(.use, id), given: facts)
  }

  mutating func miss(_ times: Int = 1) {
    for _ in 0..<times { ledger.misses.add(under: facts.rules ?? PolicySettings(), at: facts.now) }
  }

  mutating func password() { ledger.acceptPassword(given: facts) }

  mutating func wait(_ seconds: Int) {
    facts.now.date += seconds
    facts.now.uptime += .seconds(seconds)
  }

  mutating func reboot() { (facts.now.boot, facts.now.uptime) = (facts.now.boot + "+", .zero) }
}
