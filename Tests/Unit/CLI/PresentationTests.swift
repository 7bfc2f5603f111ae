import FingerKey
import FingerKeyProtocol
import Testing

@testable import FingerKeyCLI

@Test(arguments: [
  ("", ""),
  ("f", "Zg=="),
  ("fo", "Zm8="),
  ("foo", "Zm9v"),
  ("foob", "Zm9vYg=="),
  ("ÿ?>>>", "w78/Pj4+"),
])
func base64IsTheStandardPaddedKind(plain: String, encoded: String) {
  #expect(Secret(plain).base64.revealText() == encoded)
}

@Test func columnsAreAlignedAndContainNoControlCharacter() {
  let lines = Layout.columns([["a", "b", ""], ["é\u{1B}x", "c"], []])
  #expect(lines == ["a    b", "é\u{FFFD}x  c", ""])
}

@Test func aDateOutsideTheCalendarDoesNotTrap() {
  #expect(Layout.date(.max) == "?")
}

@Test func theBarIsFullOnlyAtTheEnd() {
  #expect(EnrollDisplay.bar(done: 0, stages: 30) == "[--------------------] 0/30")
  #expect(EnrollDisplay.bar(done: 29, stages: 30) == "[###################-] 29/30")
  #expect(EnrollDisplay.bar(done: 30, stages: 30) == "[####################] 30/30")
}

@Test(arguments: Reason.allCases)
func aRefusalKeepsItsReasonAndExitCode(reason: Reason) {
  let failure = CommandFailure(Refusal(reason))
  #expect(failure.reason == reason.rawValue)
  #expect(failure.exitCode == reason.exitCode)
}

@Test func theLogHasALabelForEveryEvent() {
  let labels = AuditEventName.allCases.map { event in
    LogCommand.label(ofEvent: event.rawValue, kind: .signIn, reason: nil)
  }
  #expect(Set(labels).count == labels.count)
  #expect(!labels.joined().contains("_"))
}

@Test func theLogLabelDependsOnTheKindAndTheReason() {
  #expect(LogCommand.label(ofEvent: "biometric_enabled", kind: .token, reason: nil) == "stored")
  #expect(LogCommand.label(ofEvent: "biometric_enabled", kind: .key, reason: nil) == "enabled")
  let failed = "biometric_login_failed"
  #expect(LogCommand.label(ofEvent: failed, kind: nil, reason: "no-match") == "miss")
  #expect(LogCommand.label(ofEvent: failed, kind: nil, reason: "busy") == "login failed")
}

@Test func theLogShowsTheWordsOfAnUnknownEvent() {
  let label = LogCommand.label(ofEvent: "biometric_new_event", kind: nil, reason: nil)
  #expect(label == "new event")
}
