import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// The two parts of a token's sealed secret.
private struct TokenParts {
  static let count: Int = 2

  let secret: Secret
  /// It is empty if the token has no context.
  let context: Secret

  var inStoredOrder: [Secret] { [secret, context] }
}

extension TokenParts {
  /// `SealedSecrets.unseal` has checked the number of parts.
  init(of token: UnsealedCredential) {
    self.init(secret: token.parts[0], context: token.parts[1])
  }
}

/// `StoreToken`, `GetToken` and `ReplaceToken`.
@EventLoop
struct TokenHandlers {
  let store: UserStateStore
  let coordinator: AuthenticationCoordinator
  let opener: CredentialOpener
  let sealingKeys: SealingKeyProvider
  let secrets: SealedSecrets
  let permits: RefreshPermits
  let audit: AuditTrail

  func storeToken(_ call: IdentifiedCall) async throws(Refusal) {
    let arguments = try StoreTokenArguments(call.arguments, app: call.permittedApp())
    let id = CredentialID(.token, arguments.app)
    let request = AccessRequest(.create, id, isLasting: arguments.creation.isLasting)
    let admission = try coordinator.admit(call, for: request)
    let pendingKey = try sealingKeys.startCreatingKey(
      for: admission.prompt,
      requiresHardware: arguments.creation.requiresHardware)

    try await coordinator.run(
      admission,
      keyRefusal: pendingKey.immediateRefusal
    ) { match throws(Refusal) in
      let key = try await pendingKey.value()
      return try await match.commit { state, binding throws(Refusal) in
        let record = state.newRecord(boundTo: binding, sealedWith: key, options: arguments.creation)
        let parts = TokenParts(secret: arguments.secret, context: Secret(arguments.context ?? ""))
        try secrets.seal(
          parts.inStoredOrder,
          with: key,
          as: id,
          record: record,
          of: call.owner,
          into: &state)
        state.clearDeclined(of: arguments.app)
        let credential = try state.describeExisting(id)
        return [.dictionary(credential.fields)]
      }
    }
  }

  func getToken(_ call: IdentifiedCall) async throws(Refusal) {
    let arguments = try GetTokenArguments(call.arguments, app: call.permittedApp())
    let id = CredentialID(.token, arguments.app)
    try await opener.open(
      id,
      partCount: TokenParts.count,
      options: arguments.use,
      for: call
    ) { token, match throws(Refusal) in
      try await match.commit { state, _ throws(Refusal) in
        // `commit` has waited since the token was decrypted, so another call may have replaced it.
        try secrets.requireUnchanged(token, of: call.owner)
        if arguments.wantsRefresh {
          let permit = RefreshPermit(owner: call.owner, id: id, released: token)
          try permits.grant(permit, to: call.sender)
        }

        let parts = TokenParts(of: token)
        var credential = try state.describeExisting(id)
        if !parts.context.isEmpty {
          credential.context = parts.context.revealText()
        }
        return [.bytes(parts.secret), .dictionary(credential.fields)]
      }
    }
  }

  /// Replaces a token without a touch, with the permit from this connection's `GetToken`.
  func replaceToken(_ call: IdentifiedCall) throws(Refusal) {
    let arguments = try ReplaceTokenArguments(call.arguments, app: call.permittedApp())
    let id = CredentialID(.token, arguments.app)
    let noPermit = Refusal(.notAllowed, ServiceMessage.noRefreshPermit)

    // Any attempt uses the permit up.
    guard let permit = permits.take(from: call.sender) else { throw noPermit }
    guard permit.owner == call.owner else { throw noPermit }
    guard permit.id == id else { throw noPermit }

    try store.update(for: call) { state throws(Refusal) in
      // A refresh must not undo a lock, a revocation or a deletion that came after the touch.
      if let refusal = state.refusal(for: AccessRequest(.use, id)) { throw refusal }
      guard let record = state.userState.records[id] else { throw noPermit }
      // It must not overwrite a newer token either.
      do throws(Refusal) {
        try secrets.requireUnchanged(permit.released, of: call.owner)
      } catch {
        throw noPermit
      }

      let newContext = arguments.context.map { Secret($0) }
      let oldContext = TokenParts(of: permit.released).context
      let parts = TokenParts(secret: arguments.secret, context: newContext ?? oldContext)
      try secrets.seal(
        parts.inStoredOrder,
        with: permit.released.key,
        as: id,
        record: record,
        of: call.owner,
        into: &state)
    }
    call.answer()
    audit.record(.refreshed, for: call, credential: id)
  }
}
