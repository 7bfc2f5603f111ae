import CFingerKeyPAM
import FingerKeyCore
import Glibc
import Testing

@testable import FingerKeyPlatform

/// These tests call the conversation as a PAM module would. They start no PAM stack.
struct PasswordConversationTests {
  private let conversation = PasswordConversation(Secret("made-up password"))

  /// Sends one message, and returns the text of the reply if it has one.
  private func reply(toMessageOfStyle style: CInt) throws -> String? {
    let callback = conversation.callback
    var replies: UnsafeMutablePointer<pam_response>?
    let message = pam_message(msg_style: style, msg: nil)
    let status = withUnsafePointer(to: message) { pointer in
      var messages: UnsafePointer<pam_message>? = pointer
      return callback.conv(1, &messages, &replies, callback.appdata_ptr)
    }
    defer { free(replies) }
    try #require(status == PAM_SUCCESS)

    guard let text = replies?.pointee.resp else { return nil }
    defer { free(text) }
    return String(cString: text)
  }

  @Test func onlyAHiddenPromptGetsThePassword() throws {
    for style in [PAM_PROMPT_ECHO_ON, PAM_ERROR_MSG, PAM_TEXT_INFO] {
      #expect(try reply(toMessageOfStyle: style) == nil)
    }
    #expect(!conversation.passwordWasRequested)

    #expect(try reply(toMessageOfStyle: PAM_PROMPT_ECHO_OFF) == "made-up password")
    #expect(conversation.passwordWasRequested)
  }

  @Test(
    arguments: [
      (PAM_SUCCESS, true, .correct),
      (PAM_SUCCESS, false, .failed),
      (PAM_AUTH_ERR, true, .wrong),
      (PAM_AUTH_ERR, false, .locked),
      (PAM_SYSTEM_ERR, true, .failed),
    ] as [(CInt, Bool, PasswordCheckResult)]
  )
  func aPasswordIsCorrectOnlyIfPAMRequestedAndAcceptedIt(
    status: CInt,
    wasRequested: Bool,
    expected: PasswordCheckResult
  ) {
    let result = PasswordCheck.result(
      ofPAMStatus: status,
      passwordWasRequested: wasRequested
    )
    #expect(result == expected)
  }
}
