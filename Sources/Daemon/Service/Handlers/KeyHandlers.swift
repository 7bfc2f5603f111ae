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
  let platform: any Platform
  let creator: KeyCreator
  let opener: CredentialOpener
  let secrets: SealedSecrets
  let signer: KeySigner

  func createKey(_ call: IdentifiedCall) async throws(Refusal) {
    let arguments = CreateKeyArguments(call.arguments, app: try call.permittedApp())
    let id = CredentialID(.key, arguments.app)
    guard let challenge = arguments.challenge else {
      try await creator.create(id, options: arguments.creation, for: call)
      return
    }
    try await creator.create(id, options: arguments.creation, for: call) { pair, tpm, signingKey throws(Refusal) in
      let statement = UnsignedJWS(
        challenge: challenge,
        app: arguments.app,
        account: arguments.creation.account,
        action: .register,
        key: pair.publicKey,
        date: platform.now().date)
      let signature = try await signer.sign(
        statement.digest,
        with: pair.privateKey,
        in: tpm,
        loaded: signingKey,
        for: call)
      return statement.signed(signature)
    }
  }

  func sign(_ call: IdentifiedCall) async throws(Refusal) {
    let arguments = try SignArguments(call.arguments, app: call.permittedApp())
    let signingKey = LoadedSigningKey()
    defer { signer.unload(signingKey) }
    try await opener.open(
      CredentialID(.key, arguments.app),
      partCount: KeySigner.partCount,
      loading: signingKey,
      options: arguments.use,
      for: call
    ) { credential, match throws(Refusal) in
      guard let publicKey = credential.record.p256PublicKey else {
        throw Refusal(.keyLost, for: .key)
      }
      let statement = UnsignedJWS(
        challenge: arguments.challenge,
        app: arguments.app,
        account: credential.record.account,
        action: arguments.action,
        key: publicKey,
        date: platform.now().date)
      let signature = try await signer.sign(statement.digest, with: credential, loaded: signingKey, for: match.prompt)

      return try await match.commit { _, _ throws(Refusal) in
        // Another call may have replaced the key while this one waited.
        try secrets.requireUnchanged(credential, of: call.owner)
        return [.string(statement.signed(signature))]
      }
    }
  }
}
