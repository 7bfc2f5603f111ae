import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySSH
import FingerKeySystem
import FingerKeyVault

/// `CreateSSHKey`, `ExplainSSH` and `SignSSH`.
///
/// Signing may wait for the TPM, so it comes before `UnconfirmedMatch.commit`. The signature leaves
/// the service only if the commit succeeds.
@EventLoop
struct SSHHandlers {
  let store: UserStateStore
  let coordinator: AuthenticationCoordinator
  let creator: KeyCreator
  let opener: CredentialOpener
  let secrets: SealedSecrets
  let signer: KeySigner
  let approvals: JobApprovals

  func createKey(_ call: IdentifiedCall) async throws(Refusal) {
    let arguments = try CreateSSHKeyArguments(call.arguments)
    try await creator.create(CredentialID(.sshKey, arguments.name), options: arguments.creation, for: call)
  }

  func explain(_ call: IdentifiedCall) throws(Refusal) {
    let state = try store.refresh(for: call)
    let request = try SSHRequest(call, in: state)
    var explanation = SSHExplanation()
    explanation.isApproved = approvedKey(for: request, of: call.owner, in: state) != nil
    explanation.request = request.description
    call.answer([.dictionary(explanation.fields)])
  }

  func sign(_ call: IdentifiedCall) async throws(Refusal) {
    let state = try store.refresh(for: call)
    let request = try SSHRequest(call, in: state)
    call.requestDescription = request.description
    if let key = approvedKey(for: request, of: call.owner, in: state) {
      try await sign(request, withApproved: key, for: call)
    } else {
      try await askAndSign(request, for: call)
    }
  }

  /// Gets a touch or checks the password, signs, and approves the rest of the client's job.
  private func askAndSign(_ request: SSHRequest, for call: IdentifiedCall) async throws(Refusal) {
    let signingKey = LoadedSigningKey()
    defer {
      if !approvals.holds(signingKey) { signer.unload(signingKey) }
    }
    try await opener.open(
      request.id,
      partCount: KeySigner.partCount,
      loading: signingKey,
      options: request.arguments.use,
      for: call
    ) { credential, match throws(Refusal) in
      let key = JobApprovals.ApprovedKey(credential: credential, signingKey: signingKey)
      let signature = try await signature(for: request, with: key, at: match.prompt)
      var committedState: RequestState?
      let grant = try await match.commit { state, _ throws(Refusal) in
        // Another call may have replaced the key while this one waited.
        try secrets.requireUnchanged(credential, of: call.owner)
        committedState = state
        return [signature]
      }
      if let state = committedState, let scope = request.approvalScope(under: state.settings) {
        approvals.add(scope, for: key, of: call.owner, in: state)
      }
      return grant
    }
  }

  private func sign(
    _ request: SSHRequest,
    withApproved key: JobApprovals.ApprovedKey,
    for call: IdentifiedCall
  ) async throws(Refusal) {
    // The TPM may have many of the job's signatures to make before this one.
    approvals.recordUse(of: key)
    let admission = try coordinator.admit(call, for: AccessRequest(.useByApproval, request.id))
    try await coordinator.run(admission) { match throws(Refusal) in
      let signature = try await signature(for: request, with: key, at: match.prompt)
      return try await match.commit { state, _ throws(Refusal) in
        try secrets.requireUnchanged(key.credential, of: call.owner)
        // The approval may have ended while this call waited.
        guard approvedKey(for: request, of: call.owner, in: state) != nil else {
          throw Refusal(.busy, SSHKeyMessage.approvalHasEnded)
        }
        return [signature]
      }
    }
  }

  private func approvedKey(
    for request: SSHRequest,
    of owner: Owner,
    in state: RequestState
  ) -> JobApprovals.ApprovedKey? {
    guard let scope = request.approvalScope(under: state.settings) else { return nil }
    return approvals.key(for: scope, of: owner, in: state)
  }

  private func signature(
    for request: SSHRequest,
    with key: JobApprovals.ApprovedKey,
    at prompt: ActivePrompt
  ) async throws(Refusal) -> BusValue {
    // The data was parsed, and shown, for the key that had this name when the call arrived.
    guard key.credential.record.sshPublicKey == request.key else {
      throw Refusal(.busy, ServiceMessage.credentialWasReplaced)
    }
    let digest = SSHForms.digest(of: request.arguments.data)
    let numbers = try await signer.sign(digest, with: key.credential, loaded: key.signingKey, for: prompt)
    return .bytes(Secret(SSHPublicKey.signatureBlob(from: numbers)))
  }
}
