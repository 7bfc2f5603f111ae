import CFingerKeyPAMModule

/// What the module's lines share through one PAM handle.
///
/// A "try" is one run of the `auth` stack. A host runs the stack again with the same handle after a wrong password.
final class TransactionState {
  /// The finger line of this try ended in a match.
  var matched: Bool = false
  /// The finger line of this try got no answer from the service, or lost it later. The after-password line then does
  /// not wait for it.
  var serviceDidNotRespond: Bool = false
  /// The finger line of this try has not heard from the service yet, and leaves it to the after-password line to look.
  var probe: ServiceProbe?
  /// The service informed the finger line of this try that the after-password line would have nothing to do.
  var skipsPasswordReport: Bool = false
  /// The finger line of this try has left it to `pam_sm_setcred` to report a sign-in without the finger.
  var signInNoteIsPending: Bool = false
  /// Until this time, later tries do not wait again for a service that did not respond.
  var askAgainAt: Deadline = .now
  /// The refusal that was last shown on the terminal.
  var shownRefusal: Bytes = []
  /// The user has pressed Ctrl-D at the terminal prompt, in this try or an earlier one.
  var inputHasEnded: Bool = false
  /// `KWallet` has put its variable into PAM's environment.
  var hasSetKWalletVariable: Bool = false

  /// The name under which libpam stores this object.
  private static let key: String = "org.fingerkey.memory"

  /// Returns the state that is stored in `handle`, and stores a new one if there is none.
  static func findOrCreate(in handle: OpaquePointer) -> TransactionState? {
    find(in: handle) ?? create(in: handle)
  }

  /// Resets the values that apply to one try only.
  func beginTry() {
    matched = false
    serviceDidNotRespond = false
    probe = nil
    skipsPasswordReport = false
    signInNoteIsPending = false
  }

  private static func find(in handle: OpaquePointer) -> TransactionState? {
    var stored: UnsafeRawPointer?
    let status = pam_get_data(handle, key, &stored)
    guard status == PAM_SUCCESS, let stored else { return nil }
    let reference = Unmanaged<TransactionState>.fromOpaque(stored)
    return reference.takeUnretainedValue()
  }

  private static func create(in handle: OpaquePointer) -> TransactionState? {
    let state = TransactionState()
    // SAFETY: the handle owns this reference. libpam passes it to the closure once, from pam_end.
    let reference = Unmanaged.passRetained(state)
    let status = pam_set_data(handle, key, reference.toOpaque()) { _, stored, _ in
      guard let stored else { return }
      Unmanaged<TransactionState>.fromOpaque(stored).release()
    }
    guard status == PAM_SUCCESS else {
      reference.release()
      return nil
    }
    return state
  }
}
