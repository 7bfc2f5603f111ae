import FingerKeyCore
import FingerKeyDBus
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

// Key pairs. What is sealed is one part: the private key, which a TPM has wrapped if the credential is a TPM's.

@EventLoop
func createKey(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  let app = try request.app()
  let (id, account) = (CredentialID(.key, app), request.options.text(.account))
  let attempt = try service.gate.admit(request, for: AccessRequest(.create, id, account: account))
  let (prepared, tpm) = (try service.keys.fresh(for: attempt), attempt.settings.chosenTPM)
  let inTPM = tpm.map { tpm in
    service.keys.prepare(for: request, losing: nil) { () throws(TPMError) in try tpm.makeSigningKey() }
  }
  try await service.gate.run(attempt) { match throws(Refusal) in
    let key = try await prepared.value()
    let (privateKey, publicKey): (Secret, P256PublicKey) =
      if let inTPM { try await inTPM.value() } else {
        try service.store.withVault { _ throws(VaultError) in try SoftwareKey.make() }
      }
    var signature: String?
    if let challenge = request.options.text(.challenge) {
      let statement = UnsignedJWS(
        challenge: challenge, app: app, account: account, action: .register, key: publicKey,
        date: service.host.now().date)
      signature = try await sign(statement, with: privateKey, in: tpm, service, request)
    }
    return try await match.commit { snapshot, binding throws(Refusal) in
      var record = newRecord(binding, key, for: request, in: &snapshot, app: app)
      record.publicKey = publicKey.point
      try service.keys.seal([privateKey], with: key, as: id, record, of: request.owner, into: &snapshot)
      var credential = describe(id, in: snapshot)
      credential["signature"] = signature.map(BusValue.string)
      return [.dictionary(credential)]
    }
  }
}

@EventLoop
func sign(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  let (app, challenge) = (try request.app(), try request.secondText(as: .challenge))
  let (id, action) = (CredentialID(.key, app), request.options.text(.action).flatMap(KeyAction.init) ?? .signIn)
  try await use(id, parts: 1, service, request) { opened, match throws(Refusal) in
    guard let publicKey = opened.record.publicKey.flatMap(P256PublicKey.init) else { throw Refusal(.keyLost, of: .key) }
    let tpm = opened.key.protection == .tpm ? match.attempt.settings.chosenTPM : nil
    let statement = UnsignedJWS(
      challenge: challenge, app: app, account: opened.record.account, action: action, key: publicKey,
      date: service.host.now().date)
    let signature = try await sign(statement, with: opened.parts[0], in: tpm, service, request)
    return try await match.commit { _, _ throws(Refusal) in
      try service.keys.confirm(opened, id, of: request.owner)
      return [.string(signature)]
    }
  }
}

@EventLoop
func deleteKey(_ service: Service, _ request: IdentifiedCall) async throws(Refusal) {
  try delete(.key, service, request)
}

@EventLoop
private func sign(
  _ statement: UnsignedJWS, with key: Secret, in tpm: TPM?, _ service: Service, _ request: IdentifiedCall
)
  async throws(Refusal) -> String
{
  let digest = statement.digest
  guard let tpm else {
    return statement.signed(
      try service.store.withVault { _ throws(VaultError) in try SoftwareKey.sign(digest, with: key) })
  }
  let job = service.keys.prepare(for: request, losing: nil) { () throws(TPMError) in try tpm.sign(digest, with: key) }
  return statement.signed(try await job.value())
}
