internal import CFingerKeySystemd
import Glibc

/// The user's session that is in front on the seat. udev gives that user the device.
struct ActiveSession: Equatable {
  /// A device without a seat of its own belongs to this one.
  private static let seat: String = "seat0"

  let id: String
  let uid: UInt32

  /// Fails if no session is in front, or if that one is a greeter's.
  init?() {
    var session: UnsafeMutablePointer<CChar>?
    var sessionClass: UnsafeMutablePointer<CChar>?
    // SAFETY: sd-login leaves it to us to free both strings.
    defer {
      free(session)
      free(sessionClass)
    }

    var owner = uid_t.max
    guard sd_seat_get_active(Self.seat, &session, &owner) >= 0, let session else { return nil }
    guard sd_session_get_class(session, &sessionClass) >= 0, let sessionClass else { return nil }
    guard String(cString: sessionClass).hasPrefix("user") else { return nil }
    id = String(cString: session)
    uid = owner
  }
}
