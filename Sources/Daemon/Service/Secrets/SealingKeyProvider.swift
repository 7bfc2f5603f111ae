import FingerKeyCore
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeySystem
import FingerKeyVault

/// The key that seals one credential's secret.
struct SealingKey: Sendable {
  let key: Secret
  /// The key as the TPM wrapped it. The host key, which all credentials without a TPM share, has no
  /// wrapped form.
  let wrapped: [UInt8]?

  var protection: Protection {
    wrapped == nil ? .hostKey : .tpm
  }
}

/// Gets the keys that seal secrets, from the TPM or from the host key.
@EventLoop
struct SealingKeyProvider {
  private static let tpmIsRequired: Refusal = Refusal(.keyUnavailable, ServiceMessage.tpmIsRequired)

  let store: UserStateStore
  let secrets: SealedSecrets
  let tpmQueue: TPMQueue

  /// Starts getting the key for a new credential. With a TPM, that is a key of its own.
  func startCreatingKey(
    for prompt: ActivePrompt,
    requiresHardware: Bool
  ) throws(Refusal) -> Pending<SealingKey> {
    let settings = prompt.settings
    guard let tpm = settings.chosenTPM else {
      if requiresHardware { return Pending(refusal: Self.tpmIsRequired) }
      return try hostKey(under: settings)
    }

    let key = try store.withVault { _ throws(VaultError) in
      try Crypto.random(Crypto.keySize)
    }
    // A firmware update changes PCRs, and must not lose the only copy of a secret.
    let pcrs = prompt.request.isLasting ? [] : settings.tpmPCRs
    return tpmQueue.start(for: prompt.call) { () throws(TPMError) in
      let wrapped = try tpm.seal(key, pcrs: pcrs)
      return SealingKey(key: key, wrapped: wrapped)
    }
  }

  /// Starts getting the key of the credential that is to be used.
  ///
  /// If the TPM can never unwrap that key again, the credential is **revoked** unless it is lasting.
  ///
  /// - Parameter signingKey: Gets the credential's private key, if that is in a TPM.
  func startLoadingKey(
    for prompt: ActivePrompt,
    of record: CredentialRecord?,
    loading signingKey: LoadedSigningKey?
  ) throws(Refusal) -> Pending<SealingKey> {
    let call = prompt.call
    let id = prompt.request.id
    let sealed = try secrets.stored(id, of: call.owner)
    guard let wrapped = sealed?.wrappedKey else { return try hostKey(under: prompt.settings) }

    let tpm = prompt.settings.chosenTPM
    let owner = call.owner
    return tpmQueue.start(
      for: call,
      handleFailure: { [secrets] error in
        guard error == .lost else { return Refusal(tpm: error) }
        return secrets.revokeAsLost(id, ifStill: sealed, for: call, lastingMessage: LastingMessage.tpmRefuses)
      },
      job: { () throws(TPMError) in
        guard let tpm else { throw .unavailable }
        let key = try tpm.unseal(wrapped, loading: signingKey) { key in
          guard let record else { return nil }
          return sealed?.open(key: key, for: id, record, of: owner)?.first
        }
        return SealingKey(key: key, wrapped: wrapped)
      })
  }

  /// Starts a test that changes nothing: it seals a value, and finds the storage key of the user's
  /// oldest secret.
  ///
  /// - Returns: Nil where the host key would seal a secret, and for a caller who may not run it.
  func startTPMCheck(for call: IdentifiedCall, in state: RequestState) -> Pending<Void>? {
    // A remote user must not be able to keep the TPM busy.
    guard state.policyInput.origin.isAtMachine || call.isFromRoot else { return nil }
    let settings = state.settings
    guard let tpm = settings.chosenTPM else {
      guard settings.requiresTPM else { return nil }
      return Pending(refusal: Self.tpmIsRequired)
    }

    let oldestKey = oldestWrappedKey(in: state, of: call.owner)
    return tpmQueue.start(for: call, failureEndsCall: false) { () throws(TPMError) in
      _ = try tpm.seal(Secret("test"), pcrs: settings.tpmPCRs)
      guard let oldestKey else { return }
      do throws(TPMError) {
        try tpm.checkStorageKey(of: oldestKey)
      } catch {
        // A lost secret is not a fault of the TPM. Its next use reports it.
        guard error == .lost else { throw error }
      }
    }
  }

  /// The key for secrets that no TPM holds, unless the settings require a TPM.
  func hostKey(under settings: Settings) throws(Refusal) -> Pending<SealingKey> {
    if settings.requiresTPM { return Pending(refusal: Self.tpmIsRequired) }
    let key = try store.withVault { $0.hostKey.sealingKey }
    return Pending(value: SealingKey(key: key, wrapped: nil))
  }

  private func oldestWrappedKey(in state: RequestState, of owner: Owner) -> [UInt8]? {
    let recordsInTPM = state.userState.records.filter { $0.value.protection == .tpm }
    let oldest = recordsInTPM.min { $0.value.created < $1.value.created }
    guard let oldest else { return nil }
    let sealed = try? secrets.stored(oldest.key, of: owner)
    return sealed?.wrappedKey
  }
}
