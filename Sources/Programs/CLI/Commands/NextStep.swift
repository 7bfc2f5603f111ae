import FingerKey

/// The one thing to do next, with which `status` ends.
enum NextStep {
  static let setUp: String = "Run `sudo fingerkey setup`, so that sudo, the login and the lock screen ask for a finger."

  /// `readerFault` says why there is no reader, if fprintd gave a cause.
  static func after(_ status: Status, readerFault: String?, isSetUp: Bool) -> String {
    if status.settingsError != nil { return "Mend that line as root. Until then, use your password." }
    if status.user == "root" { return "Root never signs in by finger; run this as yourself, or add --user NAME." }
    if let refusal = status.frozen ?? status.enableBlocker { return refusal.message }
    if status.support == .noReader {
      return readerFault ?? "Plug in a reader, or run `fingerkey doctor` if there is one."
    }
    if status.support == .notEnrolled { return "Run `fingerkey enroll` to add a finger." }
    if status.signIn == .off { return "Run `fingerkey enable` to turn fingerprint sign-in on." }
    if status.signIn == .revoked { return "Run `fingerkey enable` to check the fingers and turn sign-in on again." }
    if status.needsPassword { return "Run `fingerkey unlock`, or sign in anywhere with your password." }
    if let obstacle = status.obstacle { return obstacle.message }
    return isSetUp ? "Nothing is needed. To try a touch, run `fingerkey verify`." : setUp
  }
}
