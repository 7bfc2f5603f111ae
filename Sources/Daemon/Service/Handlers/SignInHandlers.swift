import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// System sign-in: `SignIn`, `ExplainSignIn`, `Verify` and `Disable`.
@EventLoop
struct SignInHandlers {
  let platform: any Platform
  let store: UserStateStore
  let passwords: PasswordVerifier
  let coordinator: AuthenticationCoordinator
  let readers: ReaderSelector
  let audit: AuditTrail
  let approvals: JobApprovals
  let passkeyGrants: PasskeyGrants

  /// A reply that is not an error lets the user in.
  func signIn(_ call: IdentifiedCall) async throws(Refusal) {
    // Some lockers do not tell logind that the screen is locked.
    let hasApproval = approvals.hasAny(of: call.owner) || passkeyGrants.hasAny(of: call.owner)
    if hasApproval, store.originWithoutState(of: call).declaresLocker {
      approvals.endAll(of: call.owner)
      passkeyGrants.endAll(of: call.owner)
    }
    await examineHomeAtFirstLogin(of: call)
    let admission = try coordinator.admit(call, for: AccessRequest(.use, .signIn))
    try admission.prompt.requireFingerIsOffered(under: admission.state.settings)
    if admission.prompt.keepsListening {
      // The admission holds the user's prints, which need not stay in memory for hours.
      let prompt = admission.prompt
      _ = consume admission
      try await coordinator.listen(for: prompt)
      return
    }
    try await coordinator.run(admission) { match throws(Refusal) in
      try await match.commit()
    }
  }

  /// Makes the checks of `signIn` that need no fprintd, in the same order.
  func explainSignIn(_ call: IdentifiedCall) async {
    await examineHomeAtFirstLogin(of: call)
    var explanation = SignInExplanation()
    do throws(Refusal) {
      let state = try store.refresh(for: call)
      explanation.isEnabled = state.userState.records[.signIn] != nil
      explanation.isAtGreeter = state.policyInput.origin.isLoginProgram
      explanation.refusal = await refusalOfSignIn(call, in: state)
    } catch {
      // The user may have sign-in, so the failure is shown.
      explanation.isEnabled = true
      explanation.isAtGreeter = store.originWithoutState(of: call).isLoginProgram
      explanation.refusal = error
    }
    call.answer([.dictionary(explanation.fields)])
  }

  func verify(_ call: IdentifiedCall) async throws(Refusal) {
    let admission = try coordinator.admit(call, for: AccessRequest(.verify, .signIn))
    try await coordinator.run(admission) { match throws(Refusal) in
      try await match.commit()
    }
  }

  func disable(_ call: IdentifiedCall) async throws(Refusal) {
    let arguments = try PasswordArguments(call.arguments)
    var wasEnabled = false
    try await passwords.accept(arguments.password, from: call) { state in
      wasEnabled = state.userState.records[.signIn] != nil
      state.userState.records[.signIn] = nil
      state.userState.formerUIDCredentials[.signIn] = nil
      // Someone who turns sign-in off does not want it offered.
      state.userState.noticeWasShown = true
    }
    call.answer()
    if wasEnabled {
      audit.record(.disabled, for: call, credential: .signIn)
    }
  }

  private func refusalOfSignIn(_ call: IdentifiedCall, in state: RequestState) async -> Refusal? {
    if let refusal = state.refusal(for: AccessRequest(.use, .signIn)) { return refusal }
    if state.settings.mode(of: call.declaration) == nil { return ActivePrompt.notOffered }
    if await readers.lidHidesEveryReader(under: state.settings) { return Refusal(.lidClosed) }
    return nil
  }

  /// A home may be on a server, so it is examined only where the answer matters.
  private func examineHomeAtFirstLogin(of call: IdentifiedCall) async {
    // Only root runs a login program.
    guard call.isFromRoot else { return }
    if platform.hasLocalSession(call.owner.uid) { return }
    // If the state cannot be read, `admit` reports that.
    guard let state = try? store.refresh(for: call) else { return }
    // `homeNeedsPassword` starts as true, so `isFirstLogin` shows here whether the home matters.
    guard state.policyInput.isFirstLogin else { return }
    call.homeNeedsPassword = await platform.homeNeedsPassword(of: state.account)
  }
}
