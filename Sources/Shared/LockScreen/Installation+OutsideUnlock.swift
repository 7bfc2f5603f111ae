import FingerKeyCore
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeySystem

extension Installation {
  /// The files whose existence makes pam_nologin refuse users.
  private static let noLoginFiles: [String] = ["/etc/nologin", "/var/run/nologin"]

  /// Says why this machine's PAM files do not let a match alone unlock the locker of `service`, if they do not.
  static func refusalOfOutsideUnlock(service: String) -> Refusal? {
    var unreadable: [SetupError] = []
    let stacks = PAMConfiguration(files: stackFiles(unreadable: &unreadable), settings: settings)
    // A file that cannot be read may hold a second factor.
    guard unreadable.isEmpty else {
      return Refusal(.notAllowed, LockScreenMessage.stacksAreUnreadable)
    }
    let loginsAreClosed = noLoginFiles.contains { File.exists(at: $0) }
    guard let obstacle = stacks.obstacleToOutsideUnlock(of: service, loginsAreClosed: loginsAreClosed) else {
      return nil
    }
    return Refusal(.notAllowed, obstacle)
  }
}
