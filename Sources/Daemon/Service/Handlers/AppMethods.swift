import FingerKeyCore
import FingerKeyDBus
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

// What tokens and keys have in common, and the small record that each app has beside them.

/// Gets a touch, or the account password if the request brings one, and opens the credential for `release`.
@EventLoop
func use(
  _ id: CredentialID, parts: Int, _ service: Service, _ request: IdentifiedCall,
  release: @EventLoop (UnsealedCredential, UnconfirmedMatch) async throws(Refusal) -> Grant
) async throws(Refusal) {
  let password = request.options.bytes(.password)
  let ask = AccessRequest(password == nil ? .use : .useByPassword, id, account: request.options.text(.account))
  if let password {
    // Only a credential that the password would open may be used to try one.
    if let refusal = try service.store.look(at: request).refusal(for: ask), !refusal.reason.isLiftedByPassword {
      throw refusal
    }
    try await service.passwords.accept(password, from: request)
  }
  let attempt = try service.gate.admit(request, for: ask)
  let prepared = try service.keys.existing(for: attempt)
  try await service.gate.run(attempt) { match throws(Refusal) in
    try await release(service.keys.open(attempt, with: await prepared.value(), parts: parts), match)
  }
}

/// Making a credential is the user's yes, so it also ends a remembered no.
@EventLoop
func newRecord(
  _ binding: Binding, _ key: SealingKey, for request: IdentifiedCall, in snapshot: inout RequestState, app: AppID?
)
  -> CredentialRecord
{
  var record = CredentialRecord(binding, given: snapshot.facts)
  (record.lifetime, record.account) = (request.options.number(.lifetime), request.options.text(.account))
  (record.protection, record.allowsPassword) = (key.protection, request.options.flag(.allowPassword) ?? false)
  if let app { snapshot.ledger.apps[app]?.isDeclined = false }
  return record
}

@EventLoop
func delete(_ kind: StoredKind, _ service: Service, _ request: IdentifiedCall) throws(Refusal) {
  let id = CredentialID(kind, try request.app())
  let ledger = try service.store.look(at: request).ledger
  let existed = ledger.records[id] != nil || ledger.setAside[id] != nil
  if existed {
    try service.store.change(for: request) {
      $0.ledger.records[id] = nil
      $0.ledger.setAside[id] = nil
    }
  }
  request.call.answer([.bool(existed)])
  if existed { service.audit.record(.disabled, request, id) }
}

@EventLoop
func getApp(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  let (app, snapshot) = (try request.app(), try service.store.look(at: request))
  let ids = [CredentialID(.token, app), CredentialID(.key, app)].filter { snapshot.ledger.records[$0] != nil }
  var result: BusDictionary = [
    "declined": .bool(snapshot.ledger.apps[app]?.isDeclined ?? false),
    "credentials": .dictionaries(ids.map { describe($0, in: snapshot) }),
  ]
  result["last-account"] = snapshot.ledger.apps[app]?.lastAccount.map(BusValue.string)
  request.call.answer([.dictionary(result)])
}

@EventLoop
func updateApp(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  let app = try request.app()
  try service.store.change(for: request, durable: false) { snapshot throws(Refusal) in
    var record = snapshot.ledger.apps[app] ?? AppRecord()
    if let account = request.options.text(.lastAccount) { record.lastAccount = account.isEmpty ? nil : account }
    record.isDeclined = request.options.flag(.declined) ?? record.isDeclined
    snapshot.ledger.apps[app] = record == AppRecord() ? nil : record
    guard snapshot.ledger.apps.count <= Limits.credentialsPerUser else {
      throw Refusal(.tooLarge, "\(Limits.credentialsPerUser) apps have a record, which is the limit; clear one.")
    }
  }
  request.call.answer()
}

@EventLoop
func listCredentials(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  let snapshot = try service.store.look(at: request)
  let ids = snapshot.ledger.records.keys.filter { request.mayKnow(of: $0.app) }.sorted {
    ($0.app?.name ?? "", $0.kind.rawValue) < ($1.app?.name ?? "", $1.kind.rawValue)
  }
  request.call.answer([.dictionaries(ids.map { describe($0, in: snapshot) })])
}

func describe(_ id: CredentialID, in snapshot: RequestState) -> BusDictionary {
  guard let record = snapshot.ledger.records[id] else { return [:] }
  let key = record.publicKey.flatMap(P256PublicKey.init)
  let revocation = snapshot.ledger.revocation(of: id, given: snapshot.facts).map { snapshot.explained($0, of: id.kind) }
  let texts: [String: String?] = [
    "kind": id.kind.rawValue, "app": id.app?.name, "account": record.account,
    "protection": record.protection?.rawValue, "public-key": key?.pem, "jwk": key?.jwk, "key-id": key?.id,
    "revoked": revocation?.reason.rawValue, "message": revocation?.message,
  ]
  var fields = texts.compactMapValues { $0.map(BusValue.string) }
  (fields["created"], fields["last-used"]) = (.time(record.created), .time(record.lastUsed))
  fields["expires"] = record.expiry(as: id.kind, under: snapshot.settings.rules).map(BusValue.time)
  fields["allows-password"] = .bool(record.allowsPassword)
  return fields
}
