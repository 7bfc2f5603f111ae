import FingerKey
import FingerKeyDBus
import FingerKeyJSON
import FingerKeyPolicy

/// A scripted machine and all that its service remembers.
struct ScriptedState {
  static let password: Secret = Secret("account-password")

  var isRunning: Bool = true
  var hasReader: Bool = true
  var hasTPM: Bool = true
  var rules: PolicySettings = PolicySettings()
  var fingers: Set<Finger> = [.rightIndex]
  var enrollments: Int = 0
  var machine: Int = 0
  var uptime: Duration = .zero
  var steps: [ScriptedService.Step] = []
  var prompts: [String] = []
  var isPrompting: Bool = false

  var ledger: UserState = UserState()
  var tokens: [AppID: (secret: Secret, context: BusValue?)] = [:]
  var keysMade: Int = 0
  var statements: [String: ScriptedService.Statement] = [:]

  var facts: PolicyInput {
    let now = Moment(date: 1_800_000_000 + Int(uptime.components.seconds), boot: "scripted", uptime: uptime)
    var facts = PolicyInput(now: now, machine: Digest("\(machine)".utf8))
    (facts.rules, facts.enrollment) = (rules, Digest("\(enrollments)".utf8))
    (facts.accountIsLocked, facts.accountIsRoot, facts.passwordIsLocal) = (false, false, true)
    facts.origin.place = .activeSession(isUsers: true)
    facts.origin.screenLock = .unlocked
    return facts
  }

  var triesLeft: Int { ledger.misses.triesLeft(under: rules, at: facts.now) }
  private var protection: Protection { hasTPM ? .tpm : .hostKey }

  /// The first reason not to scan.
  mutating func check(_ ask: AccessRequest, _ options: BusDictionary) throws(Refusal) {
    if let refusal = ledger.refusal(for: ask, given: facts) { throw refusal }
    if ask.purpose != .useByPassword {
      guard hasReader else { throw Refusal(.noReader) }
      guard !fingers.isEmpty else { throw Refusal(.notEnrolled) }
    }
    let needsTPM =
      ask.purpose == .create ? options["require-hardware"]?.bool == true : ledger.records[ask.id]?.protection == .tpm
    if needsTPM, !hasTPM { throw Refusal(.keyUnavailable) }
  }

  mutating func accept(password: Secret?) throws(Refusal) {
    if let refusal = ledger.wrongPasswords.refusal(at: facts.now) { throw refusal }
    guard password == Self.password else {
      ledger.wrongPasswords.add(at: facts.now)
      throw Refusal(.wrongPassword)
    }
    ledger.acceptPassword(given: facts)
  }

  mutating func acceptMatch(for ask: AccessRequest, _ options: BusDictionary) throws(Refusal) {
    let binding = try ledger.acceptMatch(of: facts.enrollment ?? [], for: ask, given: facts)
    guard ask.purpose == .create, let app = ask.id.app else { return }
    var record = CredentialRecord(binding, given: facts)
    (record.lifetime, record.account) = (options["lifetime"]?.integer, options["account"]?.string)
    (record.protection, record.allowsPassword) = (protection, options["allow-password"]?.bool ?? false)
    if ask.id.kind == .key {
      keysMade += 1
      record.publicKey = Array("scripted-key-\(keysMade)".utf8)
    }
    ledger.records[ask.id] = record
    ledger.apps[app]?.isDeclined = false
  }

  mutating func sign(_ challenge: String, as action: KeyAction, with id: CredentialID) -> BusValue {
    let signature = "scripted-signature-\(statements.count + 1)"
    statements[signature] = ScriptedService.Statement(
      keyID: keyID(of: id) ?? "", account: ledger.records[id]?.account, action: action, challenge: challenge)
    return .string(signature)
  }

  mutating func status() -> BusDictionary {
    let obstacle = ledger.refusal(for: AccessRequest(.use, .signIn), given: facts)
    let support: Status.Support = !hasReader ? .noReader : fingers.isEmpty ? .notEnrolled : .ready
    let fields: [String: BusValue?] = [
      "support": .string(support.rawValue), "readers": .strings(hasReader ? ["Scripted reader"] : []),
      "fingers": .dictionaries(fingers.sorted().map { ["finger": .string($0.rawValue), "change": .string("added")] }),
      "misses": .count(ledger.misses.count), "tries-left": .count(triesLeft),
      "needs-password": .bool(triesLeft == 0), "protection": .string(protection.rawValue),
      "reason": obstacle.map { .string($0.reason.rawValue) }, "message": obstacle.map { .string($0.message) },
    ]
    return fields.compactMapValues { $0 }
  }

  /// Empty if there is no such credential.
  func describe(_ id: CredentialID) -> BusDictionary {
    guard let record = ledger.records[id] else { return [:] }
    let key = keyID(of: id)
    let revocation = ledger.revocation(of: id, given: facts)
    let fields: [String: BusValue?] = [
      "kind": .string(id.kind.rawValue), "app": id.app.map { .string($0.name) },
      "account": record.account.map(BusValue.string), "allows-password": .bool(record.allowsPassword),
      "created": .time(record.created), "last-used": .time(record.lastUsed),
      "expires": record.expiry(as: id.kind, under: rules).map(BusValue.time),
      "protection": record.protection.map { .string($0.rawValue) },
      "key-id": key.map(BusValue.string), "public-key": key.map(BusValue.string),
      "jwk": key.map { .string(JSON(members: [("kid", $0)]).text) },
      "revoked": revocation.map { .string($0.reason.rawValue) }, "message": revocation.map { .string($0.message) },
    ]
    return fields.compactMapValues { $0 }
  }

  private func keyID(of id: CredentialID) -> String? {
    ledger.records[id]?.publicKey.map { String(decoding: $0, as: UTF8.self) }
  }
}
