import FingerKeyCore
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

// Tokens. What is sealed is two parts: the secret, and the context, which is empty if there is none.

@EventLoop
func storeToken(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  let (id, secret) = (CredentialID(.token, try request.app()), try request.bytes("secret", limit: Limits.secret))
  let attempt = try service.gate.admit(request, for: AccessRequest(.create, id))
  let prepared = try service.keys.fresh(for: attempt)
  try await service.gate.run(attempt) { match throws(Refusal) in
    let key = try await prepared.value()
    return try await match.commit { snapshot, binding throws(Refusal) in
      let record = newRecord(binding, key, for: request, in: &snapshot, app: id.app)
      let parts = [secret, Secret(request.options.text(.context) ?? "")]
      try service.keys.seal(parts, with: key, as: id, record, of: request.owner, into: &snapshot)
      return [.dictionary(describe(id, in: snapshot))]
    }
  }
}

@EventLoop
func getToken(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  let (id, refreshes) = (CredentialID(.token, try request.app()), request.options.flag(.refresh) == true)
  guard !refreshes || request.options.bytes(.password) == nil else {
    throw Refusal(.invalid, "Refreshing a token needs a touch; leave the password out.")
  }
  try await use(id, parts: 2, service, request) { opened, match throws(Refusal) in
    try await match.commit { snapshot, _ throws(Refusal) in
      try service.keys.confirm(opened, id, of: request.owner)
      if refreshes {
        let permit = RefreshPermits.Permit(owner: request.owner, id: id, released: opened)
        try service.refreshes.allow(request.call.sender, permit) { service.settle() }
      }
      var credential = describe(id, in: snapshot)
      credential["context"] = opened.parts[1].isEmpty ? nil : .string(opened.parts[1].revealText())
      return [.bytes(opened.parts[0]), .dictionary(credential)]
    }
  }
}

@EventLoop
func replaceToken(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  let (id, secret) = (CredentialID(.token, try request.app()), try request.bytes("secret", limit: Limits.secret))
  let stale = Refusal(.notAllowed, "A token can be replaced only once, just after its own touch; refresh it again.")
  guard let permit = service.refreshes.take(from: request.call.sender), (permit.owner, permit.id) == (request.owner, id)
  else { throw stale }
  try service.store.change(for: request) { snapshot throws(Refusal) in
    if let refusal = snapshot.refusal(for: AccessRequest(.use, id)) { throw refusal }
    guard let record = snapshot.ledger.records[id],
      (try? service.keys.confirm(permit.released, id, of: request.owner)) != nil
    else { throw stale }
    let context = request.options.text(.context).map { Secret($0) } ?? permit.released.parts[1]
    try service.keys.seal(
      [secret, context], with: permit.released.key, as: id, record, of: request.owner, into: &snapshot)
  }
  request.call.answer()
  service.audit.record(.refreshed, request, id)
}

@EventLoop
func deleteToken(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  try delete(.token, service, request)
}
