import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault
import Fprint

// What can be known without a touch.

@EventLoop
func getStatus(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  let snapshot = try service.store.look(at: request)
  let (ledger, facts) = (snapshot.ledger, snapshot.facts)
  var obstacle = snapshot.refusal(for: AccessRequest(.use, .signIn))
  var status: BusDictionary = [
    "user": .string(request.owner.name),
    "sign-in": .string(ledger.records[.signIn].map { $0.binding == nil ? "revoked" : "on" } ?? "off"),
    "misses": .count(ledger.misses.count),
    "tries-left": .count(ledger.misses.triesLeft(under: snapshot.settings.rules, at: facts.now)),
    "needs-password": .bool(ledger.misses.isLockedOut || ledger.misses.pause != nil || ledger.hasIdleRecord),
    "fingers": .dictionaries(try fingers(in: snapshot, of: request.owner, service.store)),
    "protection": .string((snapshot.settings.chosenTPM == nil ? Protection.hostKey : .tpm).rawValue),
    "list-keys": .bool(snapshot.settings.listsKeys),
  ]
  status["enrollment"] = facts.enrollment.map { .string($0.hex) }
  status["settings-error"] = snapshot.settingsError.map { .string($0.message) }
  if snapshot.printStoreFault != nil {
    status["print-store-error"] = .string(snapshot.explained(Refusal(.enrollmentUnknown)).message)
  }
  let tpmCheck = request.options.flag(.checkTPM) == true ? service.keys.check(for: request, snapshot) : nil
  if request.options.flag(.readers) ?? true {
    // A scan begins with a write, so a full disk has to show here as well.
    if !ledger.records.isEmpty { try service.store.change(for: request, durable: false) { _ in } }
    var (names, problem): ([String], Refusal?) = ([], nil)
    do {
      try await service.readers.withChoice(for: request, snapshot, listsAlways: true) { session, choice in
        names = session.readers.map(\.name)
        if case .failure(let refusal) = choice { problem = refusal }
      }
    } catch {
      problem = Refusal(fprint: error)
      status["frozen"] = error.frozen.map { .string($0.frozenMessage.text) }
    }
    status["readers"] = .strings(names)
    status["support"] = .string(
      names.isEmpty ? "no-reader" : problem?.reason == .notEnrolled ? "not-enrolled" : "ready")
    if obstacle == nil || obstacle?.reason == .enrollmentUnknown { obstacle = problem ?? obstacle }
  }
  // A frozen program has used up the caller's patience already.
  if let tpmCheck, status["frozen"] == nil {
    do { try await tpmCheck.value(within: .seconds(8)) } catch { status["tpm-error"] = .string(error.message) }
  }
  status["reason"] = obstacle.map { .string($0.reason.rawValue) }
  status["message"] = obstacle.map { .string($0.message) }
  request.call.answer([.dictionary(status)])
}

/// A finger that is enrolled on two readers is one entry, which is "same" only if both prints are.
@EventLoop
private func fingers(in snapshot: RequestState, of owner: Owner, _ store: UserStateStore) throws(Refusal)
  -> [BusDictionary]
{
  guard let enrollment = snapshot.enrollment else { return [] }
  let trusted = try store.withVault { vault throws(VaultError) in try vault.trustedPrints(of: owner) }
  let present = try store.digests(of: enrollment, owner)
  return Set((trusted + present).map(\.finger)).sorted().map { finger in
    let (before, now) = (Set(trusted.filter { $0.finger == finger }), Set(present.filter { $0.finger == finger }))
    let change = now.isEmpty ? "removed" : before.isEmpty ? "added" : now.isSubset(of: before) ? "same" : "replaced"
    var entry: BusDictionary = ["finger": .string(finger.rawValue), "change": .string(change)]
    entry["enrolled"] = enrollment.prints.filter { $0.finger == finger }.map(\.date).max().map(BusValue.time)
    return entry
  }
}

extension UserStateStore {
  func digests(of enrollment: Enrollment?, _ owner: Owner) throws(Refusal) -> [TrustedPrint] {
    try withVault { vault throws(VaultError) in try enrollment?.digests(for: owner, under: vault.hostKey) ?? [] }
  }
}

extension Enrollment {
  func digests(for owner: Owner, under key: HostKey) throws(VaultError) -> [TrustedPrint] {
    try prints.map { print throws(VaultError) in
      let digest = try key.digest("print", of: [Secret(print.path), print.contents], for: owner)
      return TrustedPrint(finger: print.finger, digest: digest)
    }
  }
}

extension Digest {
  var hex: String { map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined() }
}
