internal import CFingerKeyPAM
import FingerKeyCore
import Glibc

/// Answers each of PAM's hidden prompts with one password, and ignores all other messages.
final class PasswordConversation {
  private let password: Secret
  private(set) var passwordWasRequested: Bool = false

  init(_ password: Secret) {
    self.password = password
  }

  /// The value for `pam_start`.
  ///
  /// SAFETY: It does not retain this object, so the caller must keep it alive until `pam_end`.
  var callback: pam_conv {
    pam_conv(
      conv: { count, messages, responses, context in
        guard count > 0 else { return PAM_CONV_ERR }
        guard let messages else { return PAM_CONV_ERR }
        guard let responses else { return PAM_CONV_ERR }
        guard let context else { return PAM_CONV_ERR }

        let reference = Unmanaged<PasswordConversation>.fromOpaque(context)
        let conversation = reference.takeUnretainedValue()
        let list = UnsafeBufferPointer(start: messages, count: Int(count))
        guard let replies = conversation.answer(list) else { return PAM_CONV_ERR }

        responses.pointee = replies
        return PAM_SUCCESS
      },
      appdata_ptr: Unmanaged.passUnretained(self).toOpaque()
    )
  }

  /// Allocates one reply for each message.
  ///
  /// SAFETY: PAM wipes and frees the array and its strings.
  private func answer(
    _ messages: UnsafeBufferPointer<UnsafePointer<pam_message>?>
  ) -> UnsafeMutablePointer<pam_response>? {
    let replySize = MemoryLayout<pam_response>.stride
    guard let memory = calloc(messages.count, replySize) else { return nil }
    let replies = memory.assumingMemoryBound(to: pam_response.self)

    for (index, message) in messages.enumerated() {
      guard message?.pointee.msg_style == PAM_PROMPT_ECHO_OFF else { continue }
      passwordWasRequested = true
      replies[index].resp = copyOfPassword()
    }
    return replies
  }

  private func copyOfPassword() -> UnsafeMutablePointer<CChar>? {
    password.withBytes { bytes in
      guard let start = bytes.baseAddress else { return nil }
      let characters = start.assumingMemoryBound(to: CChar.self)
      return strndup(characters, bytes.count)
    }
  }
}
