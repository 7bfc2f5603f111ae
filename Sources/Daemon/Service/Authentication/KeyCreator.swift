import FingerKeyCore
import FingerKeyDBus
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

/// The steps that creating an app's key and creating an SSH key have in common.
@EventLoop
struct KeyCreator {
  /// Makes a first signature with the new key, which is in the TPM unless that is nil.
  typealias FirstSignature = @EventLoop (SigningKeyPair, TPM?, LoadedSigningKey) async throws(Refusal) -> String

  let coordinator: AuthenticationCoordinator
  let sealingKeys: SealingKeyProvider
  let secrets: SealedSecrets
  let signer: KeySigner

  /// Gets a touch, stores a new key pair, and answers with its description.
  func create(
    _ id: CredentialID,
    options: CreationOptions,
    for call: IdentifiedCall,
    signingFirst makeSignature: FirstSignature? = nil
  ) async throws(Refusal) {
    let request = AccessRequest(.create, id, account: options.account, isLasting: options.isLasting)
    let admission = try coordinator.admit(call, for: request)
    let pendingKey = try sealingKeys.startCreatingKey(for: admission.prompt, requiresHardware: options.requiresHardware)

    let tpm = admission.prompt.settings.chosenTPM
    let signingKey = LoadedSigningKey()
    defer { signer.unload(signingKey) }
    let pendingPair = try signer.startCreatingKeyPair(
      in: tpm,
      loading: makeSignature == nil ? nil : signingKey,
      for: call)

    try await coordinator.run(
      admission,
      keyRefusal: pendingKey.immediateRefusal
    ) { match throws(Refusal) in
      let key = try await pendingKey.value()
      let pair = try await pendingPair.value()
      let signature = try await makeSignature?(pair, tpm, signingKey)

      return try await match.commit { state, binding throws(Refusal) in
        var record = state.newRecord(boundTo: binding, sealedWith: key, options: options)
        record.publicKey = pair.publicKey.point
        try secrets.seal(
          [pair.privateKey],
          with: key,
          as: id,
          record: record,
          of: call.owner,
          into: &state)
        if id.kind == .key, let app = id.app {
          state.clearDeclined(of: app)
        }
        var credential = try state.describeExisting(id)
        credential.signature = signature
        return [.dictionary(credential.fields)]
      }
    }
  }
}
