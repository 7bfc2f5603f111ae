import FingerKeyCore
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeySystem

/// This machine's PAM files at one moment. They decide whether a match alone may unlock a locker.
struct LockerStacks: Equatable {
  /// The files whose existence makes pam_nologin refuse users.
  private static let noLoginFiles: [String] = ["/etc/nologin", "/var/run/nologin"]

  private let files: Files
  private let loginsAreClosed: Bool

  /// Reads the files.
  init() throws(Refusal) {
    var unreadable: [SetupError] = []
    files = Installation.stackFiles(unreadable: &unreadable)
    // A file that cannot be read may hold a second factor.
    guard unreadable.isEmpty else {
      throw Refusal(.notAllowed, LockScreenMessage.stacksAreUnreadable)
    }
    loginsAreClosed = Self.noLoginFiles.contains { File.exists(at: $0) }
  }

  /// Throws if the stack of `service` wants more than a finger.
  func requireFingerIsEnough(for service: String) throws(Refusal) {
    let configuration = PAMConfiguration(files: files, settings: Installation.settings)
    if let obstacle = configuration.obstacleToOutsideUnlock(of: service, loginsAreClosed: loginsAreClosed) {
      throw Refusal(.notAllowed, obstacle)
    }
  }
}
