import FingerKeyCore
import FingerKeyCrypto
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeySystem
import FingerKeyVault

/// The keys that were made or loaded while the prompt waited, because a TPM is slow.
struct PreparedKeys {
  let signingKey: LoadedSigningKey
  /// The key that seals a new passkey, or the one that opens the passkey `passkeyID`.
  var sealingKey: SealingKey?
  var passkeyID: [UInt8]?
  var newPair: SigningKeyPair?
}

/// Gets the keys of passkeys from the TPM or the host key, and signs with them.
@EventLoop
struct PasskeyKeys {
  /// Keys that are being prepared.
  @EventLoop
  struct Preparation {
    /// Whoever has the preparation must `unload` this, or pass it on to a grant.
    let signingKey: LoadedSigningKey = LoadedSigningKey()
    fileprivate var sealingKey: Pending<SealingKey>?
    fileprivate var passkeyID: [UInt8]?
    fileprivate var newPair: Pending<SigningKeyPair>?
    /// Whether the request is of no use without these keys.
    fileprivate var isNeeded: Bool = true

    var immediateRefusal: Refusal? {
      isNeeded ? sealingKey?.immediateRefusal : nil
    }

    func finish() async throws(Refusal) -> PreparedKeys {
      var keys = PreparedKeys(signingKey: signingKey)
      do {
        keys.sealingKey = try await sealingKey?.value()
        keys.passkeyID = passkeyID
        keys.newPair = try await newPair?.value()
      } catch {
        if isNeeded { throw error }
      }
      return keys
    }
  }

  let sealingKeys: SealingKeyProvider
  let signer: KeySigner
  let tpmQueue: TPMQueue

  /// Starts making a new passkey's keys, or loading those of the newest passkey that may sign.
  func startPreparing(
    _ request: PasskeyRequest,
    at prompt: ActivePrompt,
    in state: RequestState
  ) throws(Refusal) -> Preparation {
    var preparation = Preparation()
    let signingKey = preparation.signingKey
    if request.operation == .create {
      let tpm = prompt.settings.chosenTPM
      preparation.sealingKey = try sealingKeys.startCreatingKey(for: prompt, requiresHardware: false)
      preparation.newPair = try signer.startCreatingKeyPair(in: tpm, loading: signingKey, for: prompt.call)
    } else if request.operation == .signIn, let newest = request.passkeys.first {
      preparation.isNeeded = request.passkeys.count == 1
      preparation.passkeyID = newest.details.id
      preparation.sealingKey = try startLoadingKey(
        of: newest,
        loading: signingKey,
        failureEndsCall: preparation.isNeeded,
        for: prompt.call,
        in: state)
    }
    return preparation
  }

  /// Opens a passkey, and signs the digest that `makeDigest` returns for it. The signature is in DER.
  func sign(
    with passkey: StoredPasskey,
    prepared: PreparedKeys,
    for call: IdentifiedCall,
    in state: RequestState,
    makeDigest: (StoredPasskey.Secrets) throws(Refusal) -> [UInt8]
  ) async throws(Refusal) -> [UInt8] {
    let isPrepared = prepared.passkeyID == passkey.details.id
    let signingKey = isPrepared ? prepared.signingKey : LoadedSigningKey()
    defer { signer.unload(signingKey) }

    let key: SealingKey
    if isPrepared, let preparedKey = prepared.sealingKey {
      key = preparedKey
    } else {
      key = try await startLoadingKey(of: passkey, loading: signingKey, failureEndsCall: false, for: call, in: state)
        .value()
    }
    guard let secrets = passkey.open(key: key.key, of: call.owner, on: state.policyInput.machine) else {
      throw Refusal(.keyLost, LastingMessage.isDamaged)
    }
    let digest = try makeDigest(secrets)
    return try await sign(digest, with: secrets.privateKey, sealedBy: key, loaded: signingKey, for: call, in: state)
  }

  /// The signature is in DER.
  func sign(
    _ digest: [UInt8],
    with privateKey: Secret,
    sealedBy key: SealingKey,
    loaded signingKey: LoadedSigningKey,
    for call: IdentifiedCall,
    in state: RequestState
  ) async throws(Refusal) -> [UInt8] {
    let tpm = try state.settings.tpm(holding: key)
    let numbers = try await signer.sign(digest, with: privateKey, in: tpm, loaded: signingKey, for: call)
    guard let signature = DERSignature.encode(numbers) else { throw .cryptoFailed }
    return signature
  }

  /// A passkey that the TPM refuses is never erased, because the former TPM may come back.
  private func startLoadingKey(
    of passkey: StoredPasskey,
    loading signingKey: LoadedSigningKey,
    failureEndsCall: Bool,
    for call: IdentifiedCall,
    in state: RequestState
  ) throws(Refusal) -> Pending<SealingKey> {
    guard let wrapped = passkey.sealed.wrappedKey else { return try sealingKeys.hostKey(under: state.settings) }
    let tpm = state.settings.chosenTPM
    let owner = call.owner
    let machine = state.policyInput.machine
    return tpmQueue.start(
      for: call,
      failureEndsCall: failureEndsCall,
      handleFailure: { error in
        error == .lost ? Refusal(.keyLost, LastingMessage.tpmRefuses) : Refusal(tpm: error)
      },
      job: { () throws(TPMError) in
        guard let tpm else { throw .unavailable }
        let key = try tpm.unseal(wrapped, loading: signingKey) { key in
          passkey.open(key: key, of: owner, on: machine)?.privateKey
        }
        return SealingKey(key: key, wrapped: wrapped)
      })
  }
}

extension Refusal {
  static let cryptoFailed: Refusal = Refusal(.serviceUnavailable, StateMessage.cryptoFailed)
}
