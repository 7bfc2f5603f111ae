import FingerKeyCore
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeySystem
import FingerKeyVault

/// A credential's secret, decrypted after a match.
struct UnsealedCredential {
  let id: CredentialID
  let record: CredentialRecord
  /// The stored form, which shows later whether the credential has been replaced.
  let sealed: Sealed
  let key: SealingKey
  let parts: [Secret]
}

/// Encrypts and decrypts the secrets of tokens and keys.
@EventLoop
struct SealedSecrets {
  private static let wasReplaced: Refusal = Refusal(.busy, ServiceMessage.credentialWasReplaced)

  let store: UserStateStore

  /// The encrypted secret of a credential, if it has one.
  func stored(_ id: CredentialID, of owner: Owner) throws(Refusal) -> Sealed? {
    try store.withVault { vault throws(VaultError) in
      try vault.secret(of: id, owner)
    }
  }

  /// Puts `record` in `state`, with `parts` as its secret. `UserStateStore.update` then saves both.
  func seal(
    _ parts: [Secret],
    with key: SealingKey,
    as id: CredentialID,
    record: CredentialRecord,
    of owner: Owner,
    into state: inout RequestState
  ) throws(Refusal) {
    let sealed = try store.withVault { _ throws(VaultError) in
      try Sealed(parts, key: key.key, wrappedKey: key.wrapped, for: id, record, of: owner)
    }
    state.userState.records[id] = record
    state.attachments.append(.secret(sealed, of: id))
    if record.isLasting {
      try rememberFirstFingers(of: owner, in: &state)
    }
  }

  /// A user without sign-in has no trusted fingers yet, so a later review could not mark a new one.
  func rememberFirstFingers(of owner: Owner, in state: inout RequestState) throws(Refusal) {
    let trusted = try store.withVault { vault throws(VaultError) in
      try vault.trustedPrints(of: owner)
    }
    guard trusted.isEmpty else { return }
    state.attachments.append(.trustedPrints(try store.printDigests(in: state, of: owner)))
  }

  /// Decrypts the secret that the prompt asked for, if the policy still allows that.
  ///
  /// A secret that its own key does not decrypt will never be usable, so it is **revoked** unless it is lasting.
  func unseal(
    for prompt: ActivePrompt,
    with key: SealingKey,
    partCount: Int
  ) throws(Refusal) -> UnsealedCredential {
    let call = prompt.call
    let id = prompt.request.id
    let state = try store.refresh(for: call)
    if let refusal = state.refusal(for: prompt.request) { throw refusal }

    let sealed = try stored(id, of: call.owner)
    // The key was loaded before the touch. A credential that was stored since then has another.
    guard sealed?.wrappedKey == key.wrapped else { throw Self.wasReplaced }

    guard let sealed, let record = state.userState.records[id] else {
      throw revokeAsLost(id, ifStill: sealed, for: call)
    }
    let parts = sealed.open(key: key.key, for: id, record, of: call.owner)
    guard let parts, parts.count == partCount else {
      throw revokeAsLost(id, ifStill: sealed, for: call)
    }
    return UnsealedCredential(id: id, record: record, sealed: sealed, key: key, parts: parts)
  }

  /// Throws if the stored credential is no longer the one that was decrypted.
  func requireUnchanged(_ credential: UnsealedCredential, of owner: Owner) throws(Refusal) {
    let current = try stored(credential.id, of: owner)
    guard current == credential.sealed else { throw Self.wasReplaced }
  }

  /// Revokes a credential whose secret cannot be decrypted, and returns the refusal for the call.
  ///
  /// A credential that has replaced `sealed` in the meantime is left alone, and so is a lasting one.
  ///
  /// - Parameter lastingMessage: What to say about a lasting one.
  func revokeAsLost(
    _ id: CredentialID,
    ifStill sealed: Sealed?,
    for call: IdentifiedCall,
    lastingMessage: Message = LastingMessage.isDamaged
  ) -> Refusal {
    do throws(Refusal) {
      let current = try stored(id, of: call.owner)
      guard current == sealed else { return Self.wasReplaced }
      let state = try store.restrict(for: call) { $0.userState.revoke(id, because: .keyLost) }
      if state.userState.records[id]?.binding != nil { return Refusal(.keyLost, lastingMessage) }
      return Refusal(.keyLost, for: id.kind)
    } catch {
      return error
    }
  }
}
