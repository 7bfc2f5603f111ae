import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySettings
import FingerKeySystem

/// What the PAM module reports: `NoteSignIn` and `NotePasswordChange`. Neither gives any right.
@EventLoop
struct PasswordReportHandlers {
  let store: UserStateStore
  let audit: AuditTrail
  let listeners: ListeningCalls

  /// A PAM stack was passed without the finger, or is about to check the password. The answer says what the module
  /// should do next.
  func noteSignIn(_ call: IdentifiedCall) throws(Refusal) {
    let arguments = NoteSignInArguments(call.arguments)
    let state = try store.refresh(for: call)
    var reply = PasswordReportReply()
    // A caller that is not at this machine learns nothing, and nothing is recorded.
    guard state.policyInput.origin.mayGivePassword else {
      call.answer([.dictionary(reply.fields)])
      return
    }

    let hasValidSignIn = state.userState.records[.signIn]?.binding != nil
    reply.passwordWouldUnlock = state.userState.passwordWouldUnlock
    if arguments.isBeforePassword {
      reply.isEnabled = hasValidSignIn
      // A directory counts each check of a wrong password, and accepts a one-time code once. A miss is not worth that.
      if !state.policyInput.passwordIsLocal {
        reply.passwordWouldUnlock = state.userState.misses.isLockedOut || state.userState.hasIdleRecord
      }
      call.answer([.dictionary(reply.fields)])
      return
    }

    // KDE's locker does not end its finger stack when the password has unlocked the screen.
    if isFromLockScreen(call, in: state) {
      listeners.cancelCalls(ofAccount: call.owner.uid)
    }

    if arguments.canShowNotice, let notice = pendingNotice(in: state) {
      try store.update(for: call, durable: false) { $0.userState.noticeWasShown = true }
      reply.notice = notice
    }
    call.answer([.dictionary(reply.fields)])

    if hasValidSignIn {
      audit.record(.passwordSignIn, for: call, credential: .signIn)
    }
  }

  /// Only network accounts need this. A local password change is detected from the shadow hash.
  func notePasswordChange(_ call: IdentifiedCall) throws(Refusal) {
    try store.restrict(for: call) { state in
      if state.policyInput.passwordIsLocal { return }
      state.userState.revoke(.signIn, because: .passwordChanged)
    }
    call.answer()
  }

  /// A locker's password stack, such as `kde`, may have no mode, so `declaresLocker` would miss it.
  private func isFromLockScreen(_ call: IdentifiedCall, in state: RequestState) -> Bool {
    guard state.policyInput.origin.isAtMachine else { return false }
    guard let service = call.declaration.service?.lowercased() else { return false }
    return !PAMHost.named(service.utf8).grantsAccess
  }

  /// The one-time offer of sign-in, or the one-time reminder of why it is off.
  private func pendingNotice(in state: RequestState) -> WireText? {
    if state.userState.noticeWasShown { return nil }
    guard let refusal = state.refusal(for: AccessRequest(.use, .signIn)) else { return nil }
    if refusal.reason.isRevocation { return WireText(refusal) }
    guard refusal.reason == .notEnabled else { return nil }

    let wasEnabledUnderFormerUID = state.userState.formerUIDCredentials[.signIn] != nil
    if wasEnabledUnderFormerUID { return WireText(refusal) }

    // The offer depends only on the print store, so a user without sign-in never waits for fprintd.
    guard state.hasStoredPrints else { return nil }
    let couldEnable = state.refusal(for: AccessRequest(.create, .signIn)) == nil
    guard couldEnable else { return nil }
    return WireText(ServiceMessage.signInOffer)
  }
}
