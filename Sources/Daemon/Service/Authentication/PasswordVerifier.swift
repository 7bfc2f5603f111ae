import FingerKeyCore
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// Checks account passwords: only for local callers, one at a time for each user, and with pauses
/// after wrong ones.
@EventLoop
final class PasswordVerifier {
  private let store: UserStateStore
  private let audit: AuditTrail
  private let platform: any Platform
  private var uidsBeingChecked: Set<UInt32> = []

  init(store: UserStateStore, audit: AuditTrail, platform: any Platform) {
    self.store = store
    self.audit = audit
    self.platform = platform
  }

  /// Checks the password. If it is correct, this clears misses, a pause, a lock-out and idleness.
  ///
  /// - Parameter alsoUpdate: Makes further changes, which are stored in the same step.
  /// - Returns: The keyed hash of the password hash that was checked, if the service can see that.
  @discardableResult
  func accept(
    _ password: Secret,
    from call: IdentifiedCall,
    alsoUpdate: (inout RequestState) -> Void = { _ in }
  ) async throws(Refusal) -> Digest? {
    // PAM would stop reading at a NUL, and so accept a longer string as the password.
    if password.contains(0) { throw Refusal(.wrongPassword) }
    let stateBefore = try store.refresh(for: call)
    try requireCheckIsAllowed(in: stateBefore)

    let uid = call.owner.uid
    if uidsBeingChecked.contains(uid) {
      throw Refusal(.busy, ServiceMessage.passwordCheckUnderWay)
    }
    uidsBeingChecked.insert(uid)
    defer { uidsBeingChecked.remove(uid) }

    switch await platform.check(password, for: stateBefore.account) {
    case .correct:
      break
    case .wrong:
      try countWrongPassword(for: call)
      throw Refusal(.wrongPassword)
    case .locked:
      throw Refusal(.accountLocked, ServiceMessage.lockedByWrongPasswords)
    case .failed:
      throw Refusal(.serviceUnavailable, ServiceMessage.passwordCheckFailed)
    }
    try await reloadAccountEvenIfCancelled(of: call)

    let checkedHash = stateBefore.policyInput.password
    let clearedSomething = try store.update(for: call) { state throws(Refusal) in
      // The password may have been changed during the check.
      guard state.policyInput.password == checkedHash else { throw Refusal(.wrongPassword) }
      let hadSomethingToUnlock = state.userState.passwordWouldUnlock
      state.userState.acceptPassword(given: state.policyInput)
      alsoUpdate(&state)
      return hadSomethingToUnlock
    }
    if clearedSomething {
      audit.record(.unlocked, for: call)
    }
    return checkedHash
  }

  /// Only a credential that the password would open may be used to try a password.
  func requireCouldOpen(_ request: AccessRequest, for call: IdentifiedCall) throws(Refusal) {
    let state = try store.refresh(for: call)
    guard let refusal = state.refusal(for: request) else { return }
    if refusal.reason.isLiftedByPassword { return }
    throw refusal
  }

  private func requireCheckIsAllowed(in state: RequestState) throws(Refusal) {
    let input = state.policyInput
    if input.accountIsLocked {
      throw Refusal(.accountLocked)
    }
    if input.passwordIsEmpty {
      throw .accountHasNoPassword
    }
    guard input.origin.mayGivePassword else {
      throw Refusal(.notLocal, ServiceMessage.passwordNotLocal)
    }
    if let pause = state.userState.wrongPasswords.refusal(at: input.now) {
      throw pause
    }
  }

  private func countWrongPassword(for call: IdentifiedCall) throws(Refusal) {
    audit.record(.wrongPassword, for: call, reason: Reason.wrongPassword.rawValue)
    try store.restrict(for: call) { state in
      state.userState.wrongPasswords.add(at: state.policyInput.now)
    }
  }

  /// A PAM host may have stopped waiting during the check, which cancels the call. A new task keeps
  /// that from wasting a correct password.
  private func reloadAccountEvenIfCancelled(of call: IdentifiedCall) async throws(Refusal) {
    let reload = EventLoop.start { () -> Refusal? in
      do throws(Refusal) {
        try await call.reloadAccount()
        return nil
      } catch {
        return error
      }
    }
    if let failure = await reload.value { throw failure }
  }
}
