import FingerKeyCore
import FingerKeyPlatform
import FingerKeySystem
import FingerKeyVault

/// A key pair for an app or for SSH.
struct SigningKeyPair: Sendable {
  /// For a TPM's key this is the wrapped form, which only that TPM can use.
  let privateKey: Secret
  let publicKey: P256PublicKey
}

/// Creates key pairs and signs with them, in the TPM or in software.
///
/// A TPM is slow, so it creates or loads a key while the prompt waits for the finger. Whoever makes a
/// `LoadedSigningKey` for that has to `unload` it.
@EventLoop
struct KeySigner {
  /// A key's sealed secret has one part, which is the private key.
  static let partCount: Int = 1

  let store: UserStateStore
  let tpmQueue: TPMQueue

  /// - Parameters:
  ///   - tpm: It is nil for a software key.
  ///   - signingKey: Gets the new key, if it is to sign at once.
  func startCreatingKeyPair(
    in tpm: TPM?,
    loading signingKey: LoadedSigningKey?,
    for call: IdentifiedCall
  ) throws(Refusal) -> Pending<SigningKeyPair> {
    guard let tpm else {
      let key = try store.withVault { _ throws(VaultError) in
        try SoftwareKey.make()
      }
      return Pending(value: SigningKeyPair(privateKey: key.privateKey, publicKey: key.publicKey))
    }
    return tpmQueue.start(for: call) { () throws(TPMError) in
      let key = try tpm.makeSigningKey(loading: signingKey)
      return SigningKeyPair(privateKey: key.wrapped, publicKey: key.publicKey)
    }
  }

  /// Signs with a stored key. The signature is the 64 bytes of r and s.
  func sign(
    _ digest: [UInt8],
    with credential: UnsealedCredential,
    loaded signingKey: LoadedSigningKey,
    for prompt: ActivePrompt
  ) async throws(Refusal) -> [UInt8] {
    let tpm = try prompt.settings.tpm(holding: credential.key)
    return try await sign(digest, with: credential.parts[0], in: tpm, loaded: signingKey, for: prompt.call)
  }

  /// `tpm` is nil for a software key.
  func sign(
    _ digest: [UInt8],
    with privateKey: Secret,
    in tpm: TPM?,
    loaded signingKey: LoadedSigningKey,
    for call: IdentifiedCall
  ) async throws(Refusal) -> [UInt8] {
    guard let tpm else {
      return try store.withVault { _ throws(VaultError) in
        try SoftwareKey.sign(digest, with: privateKey)
      }
    }
    let pendingSignature = tpmQueue.start(for: call) { () throws(TPMError) in
      try signingKey.sign(digest, with: privateKey, in: tpm)
    }
    return try await pendingSignature.value()
  }

  func unload(_ signingKey: LoadedSigningKey) {
    tpmQueue.cleanUp(signingKey.unload)
  }
}
