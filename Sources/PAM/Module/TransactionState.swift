import CFingerKeyPAMModule

/// What the module's lines tell each other, and later tries, through one PAM handle.
final class TransactionState {
  /// The first line of this try ended in a match.
  var matched: Bool = false
  /// The first line of this try had no word from the service, so the second line does not wait for one either.
  var serviceDidNotRespond: Bool = false
  /// The service told the first line of this try that the second would have nothing to do.
  var skipsNote: Bool = false
  /// A host repeats its stack after a wrong password. A service that has just been silent is not waited for again.
  var askAgainAt: Deadline = .now
  /// The refusal that the user has last read on the terminal.
  var shownRefusal: Bytes = []

  private static let key: String = "org.fingerkey.memory"

  static func of(_ handle: OpaquePointer) -> TransactionState? {
    var stored: UnsafeRawPointer?
    if pam_get_data(handle, key, &stored) == PAM_SUCCESS, let stored {
      return Unmanaged<TransactionState>.fromOpaque(stored).takeUnretainedValue()
    }
    let memory = TransactionState()
    // SAFETY: the handle owns this reference, and libpam gives it back once, from pam_end.
    let owned = Unmanaged.passRetained(memory)
    let status = pam_set_data(handle, key, owned.toOpaque()) { _, stored, _ in
      if let stored { Unmanaged<TransactionState>.fromOpaque(stored).release() }
    }
    guard status == PAM_SUCCESS else {
      owned.release()
      return nil
    }
    return memory
  }
}
