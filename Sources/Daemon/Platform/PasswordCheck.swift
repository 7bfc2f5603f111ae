internal import CFingerKeyPAM
import FingerKeyCore
import Glibc

/// Checks an account password through the PAM service `fingerkey`, in a child process, so that PAM's modules never
/// share memory with the keys and cannot stall the service.
package enum PasswordCheck {
  /// Also the child's exit status. Zero means nothing here, so that a stray `exit(0)` in a module proves nothing.
  package enum Outcome: Int32, Sendable {
    case correct = 40
    case wrong, locked, failed
  }

  /// The argument with which the service starts itself as the child.
  package static let command: String = "check-password"
  private static let serviceFile: String = "/etc/pam.d/fingerkey"

  /// Blocks until the child has answered, which it does within ten seconds.
  static func run(_ password: Secret, for account: Account) -> Outcome {
    var ends: [CInt] = [-1, -1]
    guard socketpair(AF_UNIX, CInt(SOCK_SEQPACKET.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0 else {
      return .failed
    }
    defer { for end in ends { close(end) } }
    guard password.withBytes({ send(ends[1], $0.baseAddress, $0.count, CInt(MSG_NOSIGNAL)) }) == password.count else {
      return .failed
    }
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    let words: [String] = ["fingerkeyd", command, account.name]
    let arguments: [UnsafeMutablePointer<CChar>?] = words.map { strdup($0) } + [nil]
    defer { for argument in arguments { free(argument) } }
    var (child, status): (pid_t, CInt) = (0, 0)
    guard posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO) == 0,
      posix_spawn(&child, "/proc/self/exe", &actions, nil, arguments, [nil]) == 0,
      waitpid(child, &status, 0) == child, status & 0x7F == 0
    else { return .failed }
    return Outcome(rawValue: status >> 8 & 0xFF) ?? .failed
  }

  /// The child's whole life. The password comes on standard input.
  package static func runChild(user: String) -> Outcome {
    var none = sigset_t()
    sigprocmask(SIG_SETMASK, &none, nil)
    alarm(10)
    // Without its own file PAM would fall back to "other", which takes more than passwords.
    guard access(serviceFile, R_OK) == 0 else { return .failed }
    let answer = Answer(Secret(capacity: Limits.password) { read(STDIN_FILENO, $0.baseAddress, $0.count) })
    defer { extendLifetime(answer) }
    var conversation = pam_conv(conv: converse, appdata_ptr: Unmanaged.passUnretained(answer).toOpaque())
    var handle: OpaquePointer?
    guard pam_start("fingerkey", user, &conversation, &handle) == PAM_SUCCESS, let handle else { return .failed }
    let result = pam_authenticate(handle, CInt(PAM_SILENT | PAM_DISALLOW_NULL_AUTHTOK))
    pam_end(handle, result)
    switch (result, answer.wasAskedFor) {
    case (PAM_SUCCESS, true): return .correct
    case (PAM_AUTH_ERR, true): return .wrong
    case (PAM_AUTH_ERR, false): return .locked  // pam_faillock refuses before any prompt.
    default: return .failed
    }
  }

  private final class Answer {
    let password: Secret
    var wasAskedFor: Bool = false
    init(_ password: Secret) { self.password = password }
  }

  private static let converse:
    @convention(c) (
      CInt, UnsafeMutablePointer<UnsafePointer<pam_message>?>?,
      UnsafeMutablePointer<UnsafeMutablePointer<pam_response>?>?, UnsafeMutableRawPointer?
    ) -> CInt = { count, messages, responses, data in
      // SAFETY: PAM wipes and frees the array and its strings.
      guard count > 0, let messages, let responses, let data,
        let replies = calloc(Int(count), MemoryLayout<pam_response>.stride)?.assumingMemoryBound(to: pam_response.self)
      else { return PAM_CONV_ERR }
      let answer = Unmanaged<Answer>.fromOpaque(data).takeUnretainedValue()
      for index in 0..<Int(count) where messages[index]?.pointee.msg_style == PAM_PROMPT_ECHO_OFF {
        answer.wasAskedFor = true
        replies[index].resp = answer.password.withBytes { bytes in
          bytes.baseAddress.flatMap { strndup($0.assumingMemoryBound(to: CChar.self), bytes.count) }
        }
      }
      responses.pointee = replies
      return PAM_SUCCESS
    }
}
