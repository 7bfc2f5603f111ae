import FingerKey
import FingerKeyDBus
import Fprint
import Testing

@testable import FingerKeyCLI

@Test(arguments: [
  ("", ""), ("f", "Zg=="), ("fo", "Zm8="), ("foo", "Zm9v"), ("foob", "Zm9vYg=="), ("ÿ?>>>", "w78/Pj4+"),
])
func base64IsTheStandardPaddedKind(plain: String, coded: String) {
  #expect(Secret(plain).base64.revealText() == coded)
}

@Test func columnsLineUpAndHoldNoControlCharacter() {
  #expect(Layout.columns([["a", "b", ""], ["é\u{1B}x", "c"], []]) == ["a    b", "é\u{FFFD}x  c", ""])
}

@Test func aDateThatNoCalendarHoldsDoesNotTrap() {
  #expect(Layout.date(.max) == "?")
}

@Test func theBarIsFullOnlyAtTheEnd() {
  #expect(EnrollDisplay.bar(done: 0, stages: 30) == "[--------------------] 0/30")
  #expect(EnrollDisplay.bar(done: 29, stages: 30) == "[###################-] 29/30")
  #expect(EnrollDisplay.bar(done: 30, stages: 30) == "[####################] 30/30")
}

@Test(arguments: Reason.allCases)
func aRefusalKeepsItsReasonAndExitCode(reason: Reason) {
  let failure = Failure(Refusal(reason))
  #expect(failure.reason == reason.rawValue && failure.exitCode == reason.exitCode)
}

@Test func enableMarksExactlyTheFingersThatChanged() {
  let changes = [
    ("left-thumb", "same"), ("left-ring-finger", "added"), ("right-thumb", "replaced"),
    ("right-ring-finger", "removed"),
  ]
  let fingers: [BusDictionary] = changes.map { ["finger": .string($0), "change": .string($1)] }
  let status = Status(["fingers": .dictionaries(fingers)])
  let lines = SignInCommands.describe(status)
  #expect(
    lines[1...3].map { $0.split(separator: " ") }
      == [["left-thumb"], ["left-ring", "<-", "NEW"], ["right-thumb", "<-", "REPLACED"]])
  #expect(lines[4] == "Removed since last time: right-ring." && lines[5].containsIgnoringCase("Ctrl-C"))
}

@Test(arguments: [("off", false), ("revoked", true)])
func aFirstEnableMarksNoFinger(signIn: String, isMarked: Bool) {
  let finger: BusDictionary = ["finger": .string("left-thumb"), "change": .string("added")]
  let lines = SignInCommands.describe(Status(["sign-in": .string(signIn), "fingers": .dictionaries([finger])]))
  #expect(lines.joined().containsIgnoringCase("NEW") == isMarked)
}

@Test(arguments: [
  ("off", "not-enabled", "`fingerkey enable`"), ("off", "not-local", "at this machine"),
  ("revoked", "account-locked", "administrator"), ("on", "lid-closed", "lid"),
])
func theNextStepIsNeverOneThatWouldBeRefused(signIn: String, reason: String, advice: String) {
  let status = Status(["sign-in": .string(signIn), "reason": .string(reason), "support": .string("ready")])
  #expect(NextStep.after(status, readerFault: nil, isSetUp: true).containsIgnoringCase(advice))
}
