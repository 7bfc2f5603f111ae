import FingerKeyCore
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

/// The steps that using a token and using a key have in common.
@EventLoop
struct CredentialOpener {
  let passwords: PasswordVerifier
  let coordinator: AuthenticationCoordinator
  let sealingKeys: SealingKeyProvider
  let secrets: SealedSecrets

  /// Gets a touch, or checks the account password if the call brings one. Then it unseals the
  /// credential and passes it to `makeGrant`, which has to commit the match.
  ///
  /// - Parameters:
  ///   - partCount: How many parts the sealed secret of this kind has.
  ///   - signingKey: Gets the credential's private key during the scan, if that is in a TPM.
  func open(
    _ id: CredentialID,
    partCount: Int,
    loading signingKey: LoadedSigningKey? = nil,
    options: UseOptions,
    for call: IdentifiedCall,
    makeGrant: @EventLoop (UnsealedCredential, UnconfirmedMatch) async throws(Refusal) -> Grant
  ) async throws(Refusal) {
    let request: AccessRequest
    if let password = options.password {
      request = AccessRequest(.useByPassword, id, account: options.account)
      try passwords.requireCouldOpen(request, for: call)
      try await passwords.accept(password, from: call)
    } else {
      request = AccessRequest(.use, id, account: options.account)
    }

    let admission = try coordinator.admit(call, for: request)
    let prompt = admission.prompt
    let pendingKey = try sealingKeys.startLoadingKey(
      for: prompt,
      of: admission.state.userState.records[id],
      loading: signingKey)
    try await coordinator.run(
      admission,
      keyRefusal: pendingKey.immediateRefusal
    ) { match throws(Refusal) in
      let key = try await pendingKey.value()
      let credential = try secrets.unseal(for: prompt, with: key, partCount: partCount)
      return try await makeGrant(credential, match)
    }
  }
}
