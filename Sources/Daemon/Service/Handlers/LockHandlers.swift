import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// The methods that affect all of a user's credentials: `Lock`, `Unlock` and `Revoke`.
@EventLoop
struct LockHandlers {
  let store: UserStateStore
  let passwords: PasswordVerifier
  let audit: AuditTrail
  let approvals: JobApprovals
  let passkeyGrants: PasskeyGrants

  func lock(_ call: IdentifiedCall) throws(Refusal) {
    approvals.endAll(of: call.owner)
    passkeyGrants.endAll(of: call.owner)
    try store.restrict(for: call) { state in
      // The event is recorded here, because the lock is in force even if it cannot be saved.
      if !state.userState.misses.isLockedOut {
        audit.record(.locked, for: call)
      }
      state.userState.misses.lockOut()
    }
    call.answer()
  }

  func unlock(_ call: IdentifiedCall) async throws(Refusal) {
    let arguments = try PasswordArguments(call.arguments)
    try await passwords.accept(arguments.password, from: call)
    call.answer()
  }

  /// Erases every secret of the user, also those that were stored under a former uid.
  func revoke(_ call: IdentifiedCall) throws(Refusal) {
    guard call.isFromRoot else {
      throw Refusal(.notAllowed, ServiceMessage.onlyRootCanRevoke)
    }
    approvals.endAll(of: call.owner)
    passkeyGrants.endAll(of: call.owner)
    var revokedCount = 0
    try store.restrict(for: call) { state in
      let validCount = state.userState.records.count { $0.value.binding != nil && $0.key != .passkeys }
      // A failure to count must not stop the revocation.
      let passkeyCount = (try? store.passkeyCount(of: call.owner)) ?? 0
      revokedCount = validCount + passkeyCount + state.userState.formerUIDCredentials.count
      state.userState.formerUIDCredentials = [:]
      for id in state.userState.records.keys {
        state.userState.revoke(id, because: .revoked)
      }
    }
    call.answer([.count(revokedCount)])
  }
}
