internal import CFingerKeyPAM
import FingerKeyCore
import FingerKeyPAMConfiguration
import Glibc

extension PasswordCheck {
  private static let pamServiceFile: String = "/etc/pam.d/" + PasswordStack.service
  private static let timeoutSeconds: UInt32 = 10

  /// Does all the work of the child process. It reads the password from standard input.
  package static func runChild(user: String) -> PasswordCheckResult {
    startTimeout()

    // Without this file PAM would use the service "other", which accepts more than passwords.
    guard access(pamServiceFile, R_OK) == 0 else { return .failed }

    guard let stack = PasswordStack.derive(reading: { try Disk.read($0) }) else {
      return authenticate(user, stackFolder: nil)
    }
    guard let folder = PasswordStackFolder(stack: stack, user: user) else {
      return authenticate(user, stackFolder: nil)
    }
    defer { folder.remove() }
    return authenticate(user, stackFolder: folder.path)
  }

  /// Runs the stack in `stackFolder`, or the one in `/etc/pam.d` if that is nil.
  private static func authenticate(_ user: String, stackFolder: String?) -> PasswordCheckResult {
    let password = Secret(capacity: Limits.password) { buffer in
      read(STDIN_FILENO, buffer.baseAddress, buffer.count)
    }
    let conversation = PasswordConversation(password)
    // SAFETY: PAM holds an unretained pointer to the conversation until `pam_end`.
    defer { extendLifetime(conversation) }

    var callback = conversation.callback
    var handle: OpaquePointer?
    let startStatus = pam_start_confdir(PasswordStack.service, user, &callback, stackFolder, &handle)
    guard startStatus == PAM_SUCCESS else { return .failed }
    guard let handle else { return .failed }

    let flags = CInt(PAM_SILENT | PAM_DISALLOW_NULL_AUTHTOK)
    let status = pam_authenticate(handle, flags)
    pam_end(handle, status)
    return result(
      ofPAMStatus: status,
      passwordWasRequested: conversation.passwordWasRequested
    )
  }

  static func result(
    ofPAMStatus status: CInt,
    passwordWasRequested: Bool
  ) -> PasswordCheckResult {
    switch status {
    case PAM_SUCCESS:
      // A stack that succeeds without asking has not checked the password.
      guard passwordWasRequested else { return .failed }
      return .correct
    case PAM_AUTH_ERR:
      // pam_faillock refuses a locked account before any prompt.
      guard passwordWasRequested else { return .locked }
      return .wrong
    default:
      return .failed
    }
  }

  /// Makes SIGALRM end this process after the time-out. The child inherits the service's blocked
  /// signals, so it unblocks them first.
  private static func startTimeout() {
    var noSignals = sigset_t()
    sigprocmask(SIG_SETMASK, &noSignals, nil)
    alarm(timeoutSeconds)
  }
}
