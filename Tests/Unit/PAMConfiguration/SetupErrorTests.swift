import FingerKeyMessages
import Testing

@testable import FingerKeyPAMConfiguration

struct SetupErrorTests {
  private let cause = SetupMessage.cannotWrite(path: "/a\u{1B}", error: "No space")

  @Test func aFailureGivesItsCauseAndTheNextStep() {
    let error = SetupError.failed(cause)
    let expected = """
      Cannot write /a\u{FFFD}: No space. Nothing was changed; fix that, then run this again.
      """
    #expect(error.lines == [expected])
  }

  @Test func aFailedRollbackNamesTheFiles() {
    let error = SetupError.notRolledBack(cause, paths: ["/b", "/c"])
    let firstLine = """
      Cannot write /a\u{FFFD}: No space. These files are whole, but could not be put back: /b, /c.
      """
    #expect(error.lines == [firstLine, "Fix that, then run `fingerkey setup --undo`."])
  }

  @Test func aSkippedCheckNamesItsRuleAndItsServices() throws {
    let source = file("# comment", "auth required /lib/pam_duo.so")
    let rule = try #require(PAMRule.all(in: source.content, path: "/f").first)
    let check = SkippedCheck(rule: rule, services: ["a-fingerprint", "b-fingerprint"])

    let problem = """
      In a-fingerprint, b-fingerprint, a touch would skip the check by pam_duo.so (/f, line 2).
      """
    let fix = "Add that check to the auth lines of a-fingerprint and b-fingerprint too."
    #expect(rule.label == "pam_duo.so (/f, line 2)")
    #expect(SetupError.skipsChecks([check]).lines == [problem, fix, "Nothing was changed."])
  }
}
