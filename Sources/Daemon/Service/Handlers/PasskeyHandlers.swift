import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault
import FingerKeyWebAuthn

/// The methods that find, list, create, use, rename and delete passkeys. None prompts: `PasskeyAuthorizer` has.
///
/// Signing may wait for the TPM, so it comes before `PasskeyAccess.commit`. A signature leaves the service only if
/// the commit succeeds.
@EventLoop
struct PasskeyHandlers {
  private static let idSize: Int = 32

  let access: PasskeyAccess
  let keys: PasskeyKeys
  let secrets: SealedSecrets
  let notifier: PromptNotifier
  let audit: AuditTrail

  private var store: UserStateStore { access.store }

  // MARK: Looking

  func find(_ call: IdentifiedCall) async throws(Refusal) {
    let site = try call.arguments.site()
    let grant = access.grants.entry(for: call)?.grant
    let userIsVerified = grant?.request.site == site
    if userIsVerified {
      call.deviceHolder = grant?.deviceHolder
    } else {
      try await access.identifyHolders(for: call)
    }
    try access.requireCallerIsAllowed(call, to: .signIn, in: store.refresh(for: call))

    var found = try store.passkeys(of: call.owner, site: site, ids: call.arguments.passkeyIDs ?? []).map(\.details)
    if !userIsVerified {
      found.removeAll { $0.protectionLevel == PasskeyCreation.protectionLevels.upperBound }
    }
    call.answer([.passkeyIDs(found.map(\.id))])
  }

  func list(_ call: IdentifiedCall) async throws(Refusal) {
    _ = try store.refresh(for: call)
    let passkeys = try store.passkeys(of: call.owner, site: nil)
    let results: [BusValue] = [.dictionaries(passkeys.map(\.details.fields))]
    guard call.caller.isPasskeyDevice, !passkeys.isEmpty else {
      call.answer(results)
      return
    }
    try await access.withGrant(for: .list, of: call) { entry, _ throws(Refusal) in
      try await access.commit(entry, for: call, durable: false) { _ in results }
    }
  }

  // MARK: Creating

  func create(_ call: IdentifiedCall) async throws(Refusal) {
    let arguments = try PasskeyCreation(call.arguments)
    try await withRecordedGrant(for: .create, site: arguments.site, of: call) { entry, state throws(Refusal) in
      let grant = entry.grant
      if let shownAccount = grant.request.account, shownAccount != arguments.account { throw PasskeyAccess.notGranted }
      let excluded = try store.passkeys(of: call.owner, site: arguments.site, ids: arguments.excludedIDs ?? [])
      guard excluded.isEmpty else { throw Refusal(.accountMismatch, for: .passkeys) }
      guard let key = grant.keys.sealingKey, let pair = grant.keys.newPair else { throw PasskeyAccess.notGranted }

      let passkey = try makePasskey(arguments, pair: pair, sealedBy: key, of: call.owner, in: state)
      let data = authenticatorData(ofNew: passkey.details, arguments)
      let signature = try await keys.sign(
        data.digest(withClientDataHash: arguments.clientDataHash),
        with: pair.privateKey,
        sealedBy: key,
        loaded: grant.keys.signingKey,
        for: call,
        in: state)

      // The site learns of the passkey only once it is on the disk.
      try await access.commit(entry, for: call, durable: true) { state throws(Refusal) in
        try store.requireRoomForPasskey(of: call.owner, site: arguments.site)
        state.attachments.append(.passkey(.add(passkey)))
        try secrets.rememberFirstFingers(of: call.owner, in: &state)
        let response = PasskeyResponse(passkey: passkey.details, authenticatorData: data.bytes, signature: signature)
        return [.dictionary(response.fields)]
      }
      audit.record(.enabled, for: call, credential: .passkeys)
    }
  }

  private func makePasskey(
    _ arguments: PasskeyCreation,
    pair: SigningKeyPair,
    sealedBy key: SealingKey,
    of owner: Owner,
    in state: RequestState
  ) throws(Refusal) -> StoredPasskey {
    try store.withVault { _ throws(VaultError) in
      var details = PasskeyPayload(id: try Crypto.random(Self.idSize).unprotectedBytes, site: arguments.site)
      details.userHandle = arguments.userHandle
      details.account = arguments.account
      details.displayName = arguments.displayName
      details.isDiscoverable = arguments.isDiscoverable
      details.protectionLevel = arguments.protectionLevel ?? details.protectionLevel
      details.point = pair.publicKey.point
      details.created = state.policyInput.now.date
      details.lastUsed = details.created

      let secrets = StoredPasskey.Secrets(privateKey: pair.privateKey, hmacKey: try Crypto.random(Crypto.keySize))
      let machine = state.policyInput.machine
      return try StoredPasskey(details, secrets: secrets, key: key.key, wrappedKey: key.wrapped, of: owner, on: machine)
    }
  }

  private func authenticatorData(ofNew passkey: PasskeyPayload, _ arguments: PasskeyCreation) -> AuthenticatorData {
    var data = AuthenticatorData(site: passkey.site, userIsVerified: true)
    data.setNewCredential(id: passkey.id, point: passkey.point)
    // A browser refuses the output of an extension that it has not asked for.
    if let level = arguments.protectionLevel {
      data.setProtectionLevel(level)
    }
    if arguments.asksForHMACSecret {
      data.setHasHMACSecret()
    }
    return data
  }

  // MARK: Signing in

  func sign(_ call: IdentifiedCall) async throws(Refusal) {
    let arguments = try PasskeySigning(call.arguments)
    // A user without passkeys gets no grant.
    _ = try store.refresh(for: call)
    guard try store.passkeyCount(of: call.owner) > 0 else { throw Refusal(.notEnabled, for: .passkeys) }

    try await withRecordedGrant(for: .signIn, site: arguments.site, of: call) { entry, state throws(Refusal) in
      let responses = try await respond(to: arguments, under: entry, for: call, in: state)
      try await access.commit(entry, for: call, durable: false) { state throws(Refusal) in
        // A passkey may have been deleted while the TPM signed.
        let ids = responses.map(\.passkey.id)
        let remaining = try store.passkeys(of: call.owner, site: arguments.site, ids: ids)
        guard remaining.count == ids.count else { throw Refusal(.busy, ServiceMessage.credentialWasReplaced) }
        let date = state.policyInput.now.date
        state.attachments += ids.map { .passkey(.recordUse(id: $0, date: date)) }
        return [.dictionaries(responses.map(\.fields))]
      }
    }
  }

  /// Signs with the first allowed passkey, or with each discoverable one. It passes over those that do not open.
  private func respond(
    to arguments: PasskeySigning,
    under entry: PasskeyGrants.Entry,
    for call: IdentifiedCall,
    in state: RequestState
  ) async throws(Refusal) -> [PasskeyResponse] {
    let grant = entry.grant
    let candidates = grant.request.passkeys.filter { passkey in
      guard let allowedIDs = arguments.allowedIDs else {
        return passkey.details.isDiscoverable && !passkey.details.isReplaced
      }
      return allowedIDs.contains(passkey.details.id)
    }

    var responses: [PasskeyResponse] = []
    var failure = Refusal(.notEnabled, for: .passkeys)
    for passkey in candidates {
      try call.active.requireNotInterrupted()
      if !responses.isEmpty {
        access.grants.recordProgress(of: entry)
        notifier.reportStillWorking(on: call)
      }
      var data = AuthenticatorData(site: passkey.details.site, userIsVerified: true)
      do {
        let signature = try await keys.sign(with: passkey, prepared: grant.keys, for: call, in: state) {
          secrets throws(Refusal) in
          if let input = arguments.hmacInput {
            data.setHMACOutput(try input.encryptedOutput(hmacKey: secrets.hmacKey))
          }
          return data.digest(withClientDataHash: arguments.clientDataHash)
        }
        var response = PasskeyResponse(passkey: passkey.details, authenticatorData: data.bytes, signature: signature)
        response.wasShown = grant.request.shownAccount != nil
        responses.append(response)
      } catch {
        failure = error
        continue
      }
      if arguments.allowedIDs != nil { break }
    }
    if responses.isEmpty { throw failure }
    return responses
  }

  // MARK: Managing

  func rename(_ call: IdentifiedCall) async throws(Refusal) {
    let displayName = RenamePasskeyArguments(call.arguments).displayName
    try await withRecordedGrant(for: .rename, of: call) { entry, _ throws(Refusal) in
      let request = entry.grant.request
      try await access.commit(entry, for: call, durable: true) { state in
        state.attachments += request.passkeys.map { passkey in
          .passkey(.rename(id: passkey.details.id, account: request.account ?? "", displayName: displayName))
        }
        return []
      }
    }
  }

  func delete(_ call: IdentifiedCall) async throws(Refusal) {
    try await withRecordedGrant(for: .delete, of: call) { entry, _ throws(Refusal) in
      let request = entry.grant.request
      try await access.commit(entry, for: call, durable: true) { state throws(Refusal) in
        let shownIDs = request.passkeys.map(\.details.id)
        let ids = try store.passkeys(of: call.owner, site: request.site, ids: shownIDs).map(\.details.id)
        state.attachments += ids.map { .passkey(.delete(id: $0)) }
        let deletesAll = try store.passkeyCount(of: call.owner) == ids.count
        if deletesAll {
          state.userState.records[.passkeys] = nil
        }
        return [.count(ids.count)]
      }
      audit.record(.disabled, for: call, credential: .passkeys)
    }
  }

  /// The audit trail has the touch as a success, so it must also show an operation that fails after it.
  private func withRecordedGrant(
    for operation: PasskeyOperation,
    site: String? = nil,
    of call: IdentifiedCall,
    _ body: @EventLoop (PasskeyGrants.Entry, RequestState) async throws(Refusal) -> Void
  ) async throws(Refusal) {
    do {
      try await access.withGrant(for: operation, site: site, of: call, body)
    } catch {
      call.passkeySite = site ?? call.passkeySite
      audit.record(.fallback, for: call, credential: .passkeys, reason: error.reason.rawValue)
      throw error
    }
  }
}
