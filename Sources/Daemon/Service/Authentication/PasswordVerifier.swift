import FingerKeyCore
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySystem

/// Checks account passwords: for local callers only, one at a time for each user, and slower after wrong ones.
@EventLoop
final class PasswordVerifier {
  private let store: UserStateStore
  private let audit: Audit
  private let host: any Platform
  private var checking: Set<UInt32> = []

  init(store: UserStateStore, audit: Audit, host: any Platform) {
    (self.store, self.audit, self.host) = (store, audit, host)
  }

  /// Checks the password and lifts what it lifts. `body` makes further changes in the same step.
  /// It returns what stands for the hash that the password was checked against.
  @discardableResult
  func accept(_ password: Secret, from request: IdentifiedCall, then body: (inout RequestState) -> Void = { _ in })
    async throws(Refusal) -> Digest?
  {
    // PAM would stop reading at a NUL, and so take a longer string for the password.
    guard !password.contains(0) else { throw Refusal(.wrongPassword) }
    let before = try store.look(at: request)
    if before.facts.accountIsLocked { throw Refusal(.accountLocked) }
    if before.facts.passwordIsEmpty { throw .accountHasNoPassword }
    guard before.facts.origin.mayGivePassword else {
      throw Refusal(.notLocal, "The password is checked only in an active session at this machine; do this there.")
    }
    if let refusal = before.ledger.wrongPasswords.refusal(at: before.facts.now) { throw refusal }
    guard checking.insert(request.owner.uid).inserted else {
      throw Refusal(.busy, "A password is already being checked for this account; try again in a moment.")
    }
    defer { checking.remove(request.owner.uid) }

    switch await host.check(password, for: before.account) {
    case .correct: break
    case .wrong:
      audit.record(.wrongPassword, request, nil, reason: Reason.wrongPassword.rawValue)
      try store.look(at: request) { $0.ledger.wrongPasswords.add(at: $0.facts.now) }
      throw Refusal(.wrongPassword)
    case .locked:
      throw Refusal(.accountLocked, "Too many wrong passwords have locked the account; wait, or see `faillock`.")
    case .failed:
      throw Refusal(.serviceUnavailable, "The password could not be checked; run `fingerkey doctor`.")
    }
    // A PAM host may have stopped waiting by now. A new task keeps that from wasting a correct password.
    let failure = await EventLoop.start { () -> Refusal? in
      do throws(Refusal) { try await request.readAccount() } catch { return error }
      return nil
    }.value
    if let failure { throw failure }
    let lifted = try store.change(for: request) { snapshot throws(Refusal) in
      guard snapshot.facts.password == before.facts.password else { throw Refusal(.wrongPassword) }
      let lifts = snapshot.ledger.wantsPassword
      snapshot.ledger.acceptPassword(given: snapshot.facts)
      body(&snapshot)
      return lifts
    }
    if lifted { audit.record(.unlocked, request, nil) }
    return before.facts.password
  }
}
