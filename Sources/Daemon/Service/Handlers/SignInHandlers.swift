import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// System sign-in: `SignIn`, `ExplainSignIn`, `Verify`, `Enable` and `Disable`.
@EventLoop
struct SignInHandlers {
  let platform: any Platform
  let store: UserStateStore
  let passwords: PasswordVerifier
  let coordinator: AuthenticationCoordinator
  let readers: ReaderSelector
  let audit: AuditTrail

  /// A reply that is not an error lets the user in.
  func signIn(_ call: IdentifiedCall) async throws(Refusal) {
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

  /// Checks the password, gets a touch, and binds sign-in to that password and those prints.
  func enable(_ call: IdentifiedCall) async throws(Refusal) {
    let arguments = try EnableArguments(call.arguments)
    let request = AccessRequest(.create, .signIn)
    try requireCallerIsAllowed(call, for: request)
    let checkedPassword = try await passwords.accept(arguments.password, from: call)

    let admission = try coordinator.admit(call, for: request)
    // This early check saves the user a touch. The one after the match decides.
    if let enrollment = admission.state.policyInput.enrollment {
      try require(enrollment, wasShown: arguments.shownEnrollment)
    }
    try await coordinator.run(admission) { match throws(Refusal) in
      try await match.commit { state, binding throws(Refusal) in
        // The password may have been changed during the scan.
        guard binding.password == checkedPassword else { throw Refusal(.wrongPassword) }
        try require(binding.enrollment, wasShown: arguments.shownEnrollment)

        let prints = try store.printDigests(in: state, of: call.owner)
        state.userState.records[.signIn] = CredentialRecord(binding, given: state.policyInput)
        state.userState.noticeWasShown = true
        state.attachment = .trustedPrints(prints)
        return []
      }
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

  /// A caller that could never get a touch is refused before its password is checked.
  private func requireCallerIsAllowed(
    _ call: IdentifiedCall,
    for request: AccessRequest
  ) throws(Refusal) {
    let state = try store.refresh(for: call)
    if let refusal = state.userState.refusalOfCaller(for: request, given: state.policyInput) {
      throw state.explain(refusal)
    }
  }

  /// Throws if the caller has shown the user other prints than those with the hash `enrollment`.
  private func require(_ enrollment: Digest, wasShown shownEnrollment: String?) throws(Refusal) {
    guard let shownEnrollment else { return }
    guard shownEnrollment == enrollment.hexadecimal else {
      throw Refusal(.enrollmentChanged, ServiceMessage.fingersChangedSinceShown)
    }
  }
}
