import FingerKeyCore
import FingerKeyDBus
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

/// `CreateKey` and `Sign`.
///
/// Signing may wait for the TPM, so it comes before `UnconfirmedMatch.commit`. The signature leaves
/// the service only if the commit succeeds.
@EventLoop
struct KeyHandlers {
  /// A key's sealed secret has one part, which is the private key.
  private static let partCount: Int = 1

  let platform: any Platform
  let coordinator: AuthenticationCoordinator
  let opener: CredentialOpener
  let sealingKeys: SealingKeyProvider
  let secrets: SealedSecrets
  let signer: KeySigner

  func createKey(_ call: IdentifiedCall) async throws(Refusal) {
    let arguments = CreateKeyArguments(call.arguments, app: try call.permittedApp())
    let id = CredentialID(.key, arguments.app)
    let request = AccessRequest(.create, id, account: arguments.creation.account)
    let admission = try coordinator.admit(call, for: request)
    let pendingKey = try sealingKeys.startCreatingKey(
      for: admission.prompt,
      requiresHardware: arguments.creation.requiresHardware)
    let tpm = admission.prompt.settings.chosenTPM
    let pendingTPMPair = tpm.map { signer.startCreatingKeyPair(in: $0, for: call) }

    try await coordinator.run(
      admission,
      keyRefusal: pendingKey.immediateRefusal
    ) { match throws(Refusal) in
      let key = try await pendingKey.value()
      let pair: SigningKeyPair
      if let pendingTPMPair {
        pair = try await pendingTPMPair.value()
      } else {
        pair = try signer.createSoftwareKeyPair()
      }
      let signature = try await signRegistration(arguments, with: pair, in: tpm, for: call)

      return try await match.commit { state, binding throws(Refusal) in
        var record = state.newRecord(boundTo: binding, sealedWith: key, options: arguments.creation)
        record.publicKey = pair.publicKey.point
        try secrets.seal(
          [pair.privateKey],
          with: key,
          as: id,
          record: record,
          of: call.owner,
          into: &state)
        state.clearDeclined(of: arguments.app)
        var credential = try state.describeExisting(id)
        credential.signature = signature
        return [.dictionary(credential.fields)]
      }
    }
  }

  func sign(_ call: IdentifiedCall) async throws(Refusal) {
    let arguments = try SignArguments(call.arguments, app: call.permittedApp())
    try await opener.open(
      CredentialID(.key, arguments.app),
      partCount: Self.partCount,
      options: arguments.use,
      for: call
    ) { credential, match throws(Refusal) in
      guard let publicKey = credential.record.p256PublicKey else {
        throw Refusal(.keyLost, for: .key)
      }
      let isInTPM = credential.key.protection == .tpm
      let tpm = isInTPM ? match.prompt.settings.chosenTPM : nil
      let statement = UnsignedJWS(
        challenge: arguments.challenge,
        app: arguments.app,
        account: credential.record.account,
        action: arguments.action,
        key: publicKey,
        date: platform.now().date)
      let privateKey = credential.parts[0]
      let signature = try await signer.sign(statement, with: privateKey, in: tpm, for: call)

      return try await match.commit { _, _ throws(Refusal) in
        // Another call may have replaced the key while this one waited.
        try secrets.requireUnchanged(credential, of: call.owner)
        return [.string(signature)]
      }
    }
  }

  /// Signs the challenge of `CreateKey`, if it has one.
  private func signRegistration(
    _ arguments: CreateKeyArguments,
    with pair: SigningKeyPair,
    in tpm: TPM?,
    for call: IdentifiedCall
  ) async throws(Refusal) -> String? {
    guard let challenge = arguments.challenge else { return nil }
    let statement = UnsignedJWS(
      challenge: challenge,
      app: arguments.app,
      account: arguments.creation.account,
      action: .register,
      key: pair.publicKey,
      date: platform.now().date)
    return try await signer.sign(statement, with: pair.privateKey, in: tpm, for: call)
  }
}
