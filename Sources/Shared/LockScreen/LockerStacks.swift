import FingerKeyCore
import FingerKeyMessages
import FingerKeyPAMConfiguration
import FingerKeySystem

/// This machine's PAM files at a moment when they let a match alone unlock a locker.
struct LockerStacks {
  /// The files whose existence makes pam_nologin refuse users.
  private static let noLoginFiles: [String] = ["/etc/nologin", "/var/run/nologin"]

  private let service: String
  private let files: Files
  private let decidingPaths: Set<String>
  private let loginsAreClosed: Bool

  /// Reads the files, and throws if the stack of `service` wants more than a finger.
  init(requiringOnlyFingerFor service: String) throws(Refusal) {
    self.service = service
    var unreadable: [UnreadableFile] = []
    files = Installation.stackFiles(unreadable: &unreadable)
    // A file that cannot be read may hold a second factor.
    guard unreadable.isEmpty else {
      throw Refusal(.notAllowed, LockScreenMessage.stacksAreUnreadable)
    }
    loginsAreClosed = Self.loginsAreClosedNow

    let configuration = PAMConfiguration(files: files, settings: Installation.settings)
    if let obstacle = configuration.obstacleToOutsideUnlock(of: service, loginsAreClosed: loginsAreClosed) {
      throw Refusal(.notAllowed, obstacle)
    }
    decidingPaths = configuration.pathsDecidingStack(of: service)
  }

  /// Throws if the stack has changed, and now wants more than a finger.
  ///
  /// The user is waiting for this, so it reads only the locker's own files, unless one of them has changed.
  func requireFingerIsStillEnough() throws(Refusal) {
    let filesAreUnchanged = decidingPaths.allSatisfy(isUnchanged)
    if filesAreUnchanged, loginsAreClosed == Self.loginsAreClosedNow { return }
    _ = try LockerStacks(requiringOnlyFingerFor: service)
  }

  private static var loginsAreClosedNow: Bool {
    noLoginFiles.contains { File.exists(at: $0) }
  }

  private func isUnchanged(_ path: String) -> Bool {
    do {
      return try Disk.read(path) == files[path]
    } catch {
      return false
    }
  }
}
