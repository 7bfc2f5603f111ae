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
    // A password from the caller shows nothing of what it allows, so it can only delete the caller's own passkeys.
    let bringsPassword = arguments.password != nil
    if bringsPassword, !access.isOwnDeletion(arguments.operation, by: call) {
      throw Refusal(.invalid, PasskeyMessage.invalidArgument(name: MethodOption.password.rawValue))
    }
    call.needsSystemPrompt = !bringsPassword

    let request: PasskeyRequest
    let purpose: AccessRequest.Purpose
    do throws(Refusal) {
      request = try await examine(arguments, of: call)
      let viewers = try await waitForSystemPrompt(for: call)
      try store.prepareRecordOfPasskeys(for: request.operation, of: call)
      purpose = try await choosePurpose(for: request, arguments, shownBy: viewers, of: call)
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

  /// Returns the connections that will show the request.
  private func waitForSystemPrompt(for call: IdentifiedCall) async throws(Refusal) -> [String] {
    guard call.needsSystemPrompt else { return [] }
    let settings = try store.refresh(for: call).settings
    let viewers = await subscribers.waitForVisibleViewers(of: call.owner, under: settings)
    try call.active.requireNotInterrupted()
    if viewers.isEmpty { throw .noSystemPrompt }
    return viewers
  }

  /// Checks the password, if that is to take the place of the touch.
  private func choosePurpose(
    for request: PasskeyRequest,
    _ arguments: PasskeyAuthorization,
    shownBy viewers: [String],
    of call: IdentifiedCall
  ) async throws(Refusal) -> AccessRequest.Purpose {
    let state = try store.refresh(for: call)
    let byPassword = request.accessRequest(.useByPassword)
    if let password = arguments.password {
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

  // MARK: The prompt

  private func grant(
    _ request: PasskeyRequest,
    after purpose: AccessRequest.Purpose,
    to call: IdentifiedCall
  ) async throws(Refusal) {
    let admission = try coordinator.admit(call, for: request.accessRequest(purpose))
    let preparation = try keys.startPreparing(request, at: admission.prompt, in: admission.state)
    // A grant unloads its own key when it ends.
    var grantHasKeys = false
    defer {
      if !grantHasKeys { keys.signer.unload(preparation.signingKey) }
    }

    try await coordinator.run(admission, keyRefusal: preparation.immediateRefusal) { match throws(Refusal) in
      let preparedKeys = try await preparation.finish()
      try await access.recheckHolders(for: call)
      // The grant is made only after the commit has been stored, from the state that was checked.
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
        deviceOpenings: call.deviceOpenings,
        description: call.requestDescription,
        keys: preparedKeys)
      grantHasKeys = access.grants.add(grant, for: call.sender, in: committedState)
      return answer
    }
  }
}
