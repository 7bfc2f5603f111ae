import FingerKeyCore
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// `Enable` and `Trust`: the two methods by which the user accepts the enrolled fingers.
@EventLoop
struct TrustHandlers {
  let store: UserStateStore
  let passwords: PasswordVerifier
  let coordinator: AuthenticationCoordinator
  let audit: AuditTrail

  /// Also binds sign-in to the password and the prints.
  func enable(_ call: IdentifiedCall) async throws(Refusal) {
    try await acceptFingers(for: AccessRequest(.create, .signIn), of: call) { state, binding in
      state.userState.records[.signIn] = CredentialRecord(binding, given: state.policyInput)
      state.userState.noticeWasShown = true
    }
  }

  /// Leaves sign-in as it is.
  func trust(_ call: IdentifiedCall) async throws(Refusal) {
    try await acceptFingers(for: AccessRequest(.trust, .signIn), of: call) { _, _ in }
  }

  /// Checks the password, gets a touch, and resumes the suspended credentials.
  private func acceptFingers(
    for request: AccessRequest,
    of call: IdentifiedCall,
    alsoUpdate: (inout RequestState, Binding) -> Void
  ) async throws(Refusal) {
    let arguments = try EnableArguments(call.arguments)
    try requireCallerIsAllowed(call, for: request)
    let checkedPassword = try await passwords.accept(arguments.password, from: call)

    let admission = try coordinator.admit(call, for: request)
    // This early check saves the user a touch. The one after the match decides.
    if let enrollment = admission.state.policyInput.enrollment {
      try require(enrollment, wasShown: arguments.shownEnrollment)
    }
    try await coordinator.run(admission) { match throws(Refusal) in
      var resumed: [CredentialID] = []
      let grant = try await match.commit { state, binding throws(Refusal) in
        // The password may have been changed during the scan.
        guard binding.password == checkedPassword else { throw Refusal(.wrongPassword) }
        try require(binding.enrollment, wasShown: arguments.shownEnrollment)

        resumed = state.userState.resumeSuspended(trusting: binding, given: state.policyInput)
        alsoUpdate(&state, binding)
        // While sign-in stays revoked, its next review must still mark the fingers that it has not trusted.
        if state.userState.records[.signIn]?.revocation == nil {
          state.attachments = [.trustedPrints(try store.printDigests(in: state, of: call.owner))]
        }
        return []
      }
      for id in resumed {
        audit.record(.resumed, for: call, credential: id)
      }
      return grant
    }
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
