import FingerKeyCore
import FingerKeySystem
import FingerKeyVault

/// A key pair for an app.
struct SigningKeyPair: Sendable {
  /// For a TPM's key this is the wrapped form, which only that TPM can use.
  let privateKey: Secret
  let publicKey: P256PublicKey
}

/// Creates key pairs and signs with them, in the TPM or in software.
@EventLoop
struct KeySigner {
  let store: UserStateStore
  let tpmQueue: TPMQueue

  /// A TPM is slow, so it creates the key while the prompt waits for the finger.
  func startCreatingKeyPair(in tpm: TPM, for call: IdentifiedCall) -> Pending<SigningKeyPair> {
    tpmQueue.start(for: call) { () throws(TPMError) in
      let key = try tpm.makeSigningKey()
      return SigningKeyPair(privateKey: key.wrapped, publicKey: key.publicKey)
    }
  }

  func createSoftwareKeyPair() throws(Refusal) -> SigningKeyPair {
    let key = try store.withVault { _ throws(VaultError) in
      try SoftwareKey.make()
    }
    return SigningKeyPair(privateKey: key.privateKey, publicKey: key.publicKey)
  }

  /// Returns the JWS in compact form. `tpm` is nil for a software key.
  func sign(
    _ statement: UnsignedJWS,
    with privateKey: Secret,
    in tpm: TPM?,
    for call: IdentifiedCall
  ) async throws(Refusal) -> String {
    let digest = statement.digest
    guard let tpm else {
      let signature = try store.withVault { _ throws(VaultError) in
        try SoftwareKey.sign(digest, with: privateKey)
      }
      return statement.signed(signature)
    }
    let pendingSignature = tpmQueue.start(for: call) { () throws(TPMError) in
      try tpm.sign(digest, with: privateKey)
    }
    return statement.signed(try await pendingSignature.value())
  }
}
