import FingerKeyCore
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem
import FingerKeyVault

/// `AuthorizePasskey`: shows one request, gets a touch or the password for it, and gives a grant.
@EventLoop
struct PasskeyAuthorizer {
  /// systemd-cryptenroll would succeed, but no reader works when the disk is to be unlocked.
  private static let diskEncryptionSite: String = "io.systemd.cryptsetup"

  let access: PasskeyAccess
  let keys: PasskeyKeys
  let coordinator: AuthenticationCoordinator
  let passwords: PasswordVerifier
  let questions: PasswordQuestions
  let subscribers: DesktopSubscribers
  let notifier: PromptNotifier
  let audit: AuditTrail

  private var store: UserStateStore { access.store }

  func authorize(_ call: IdentifiedCall) async throws(Refusal) {
    let arguments = try PasskeyAuthorization(call.arguments)
    access.grants.endAll(for: call.sender)
    call.passkeyOperation = arguments.operation
    call.passkeySite = arguments.site
    call.needsSystemPrompt = !access.isOwnDeletion(arguments.operation, by: call)

    let request: PasskeyRequest
    let purpose: AccessRequest.Purpose
    do throws(Refusal) {
      request = try await examine(arguments, of: call)
      purpose = try await choosePurpose(for: request, arguments, of: call)
    } catch {
      // From `admit` on, the prompt records its own outcome.
      audit.record(.fallback, for: call, credential: .passkeys, reason: error.reason.rawValue)
      throw error
    }
    try await grant(request, after: purpose, to: call)
  }

  // MARK: Before the prompt

  /// Finds out who asks and which passkeys are meant, and refuses what no touch could allow.
  private func examine(
    _ arguments: PasskeyAuthorization,
    of call: IdentifiedCall
  ) async throws(Refusal) -> PasskeyRequest {
    let holders = try await access.identifyHolders(for: call)
    try access.requireCallerIsAllowed(call, to: arguments.operation, in: store.refresh(for: call))

    var passkeys: [StoredPasskey] = []
    switch arguments.operation {
    case .create:
      if arguments.site == Self.diskEncryptionSite { throw Refusal(.notAllowed, PasskeyMessage.notAtBoot) }
      try store.requireRoomForPasskey(of: call.owner, site: arguments.site)
    case .signIn:
      passkeys = try store.passkeys(of: call.owner, site: arguments.site, ids: arguments.ids)
    case .rename, .delete:
      passkeys = try store.passkeys(of: call.owner, site: nil, ids: arguments.ids)
      if passkeys.isEmpty { throw Refusal(.notEnabled, for: .passkeys) }
    case .list, .select:
      break
    }

    let request = PasskeyRequest(arguments, concerning: passkeys)
    call.passkeySite = request.site
    call.requestDescription = request.description(askedBy: call.asker, others: holders)
    return request
  }

  /// Checks the password, if that is to take the place of the touch.
  private func choosePurpose(
    for request: PasskeyRequest,
    _ arguments: PasskeyAuthorization,
    of call: IdentifiedCall
  ) async throws(Refusal) -> AccessRequest.Purpose {
    var viewers: [String] = []
    if call.needsSystemPrompt || arguments.asksPasswordAfter != nil {
      viewers = await subscribers.waitForVisibleViewers(of: call.owner, under: try store.refresh(for: call).settings)
      try call.active.requireNotInterrupted()
      if viewers.isEmpty { throw .noSystemPrompt }
    }

    let state = try resetRecordIfEmpty(for: request, of: call)
    let byPassword = request.accessRequest(.useByPassword)
    if let password = arguments.password {
      // The user would not see what such a password allows.
      if call.needsSystemPrompt { throw Refusal(.invalid, PasskeyMessage.invalidArgument(name: "password")) }
      try passwords.requireCouldOpen(byPassword, for: call)
      try await passwords.accept(password, from: call)
      return .useByPassword
    }
    if let reason = arguments.asksPasswordAfter {
      if request.operation == .signIn, request.passkeys.isEmpty { throw Refusal(.notEnabled, for: .passkeys) }
      try passwords.requireCouldOpen(byPassword, for: call)
      let policyRefusal = state.refusal(for: request.accessRequest(.use))
      let cause = reason == .passwordChosen ? nil : policyRefusal ?? Refusal(reason, for: .passkeys)
      try await questions.ask(viewers, about: byPassword, because: cause, for: call)
      return .useByPassword
    }
    // Without a passkey the browser still needs the touch, before it tells the site that there is none.
    return state.userState.records[.passkeys] == nil ? .verify : .use
  }

  /// While there is no passkey, their record protects nothing. The first one trusts the fingers of its own time.
  private func resetRecordIfEmpty(
    for request: PasskeyRequest,
    of call: IdentifiedCall
  ) throws(Refusal) -> RequestState {
    let current = try store.refresh(for: call)
    guard try store.passkeyCount(of: call.owner) == 0 else { return current }
    return try store.update(for: call, durable: false) { state throws(Refusal) in
      state.userState.records[.passkeys] = nil
      guard request.operation == .create else { return state }

      let input = state.policyInput
      if input.resetIsForced { throw Refusal(.passwordChanged, RefusalMessage.resetRequired) }
      guard let enrollment = input.enrollment else { throw state.explain(Refusal(.enrollmentUnknown)) }
      var record = CredentialRecord(
        Binding(machine: input.machine, enrollment: enrollment, password: nil), given: input)
      record.configure(account: nil, lifetime: nil, allowsPassword: true, isLasting: true)
      state.userState.records[.passkeys] = record
      return state
    }
  }

  // MARK: The prompt

  private func grant(
    _ request: PasskeyRequest,
    after purpose: AccessRequest.Purpose,
    to call: IdentifiedCall
  ) async throws(Refusal) {
    let admission = try coordinator.admit(call, for: request.accessRequest(purpose))
    let preparation = try keys.startPreparing(request, at: admission.prompt, in: admission.state)
    var grantHasKeys = false
    defer {
      if !grantHasKeys { keys.signer.unload(preparation.signingKey) }
    }

    try await coordinator.run(admission, keyRefusal: preparation.immediateRefusal) { match throws(Refusal) in
      let preparedKeys = try await preparation.finish()
      var committedState: RequestState?
      let answer = try await match.commit { state, _ throws(Refusal) in
        try access.requireCallerIsAllowed(call, to: request.operation, in: state)
        let mustBeOnScreen = call.needsSystemPrompt && match.prompt.request.needsTouch
        if mustBeOnScreen, !notifier.isOnScreen(match.prompt) { throw .noSystemPrompt }
        committedState = state
        return []
      }

      // A touch that only tested the finger, or chose the device, opens no passkey.
      guard let committedState, purpose != .verify, request.operation != .select else { return answer }
      var laterAccess = request.accessRequest(.useByApproval)
      laterAccess.wasApprovedByPassword = purpose == .useByPassword
      let grant = PasskeyGrant(
        owner: call.owner,
        request: request,
        access: laterAccess,
        deviceHolder: call.deviceHolder,
        description: call.requestDescription,
        keys: preparedKeys)
      grantHasKeys = access.grants.add(grant, for: call.sender, in: committedState)
      return answer
    }
  }
}
