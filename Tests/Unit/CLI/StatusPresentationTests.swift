import FingerKey
import FingerKeyDBus
import FingerKeyMessages
import Testing

@testable import FingerKeyCLI

/// What `enable` and `status` make of the service's status.
struct StatusPresentationTests {
  private func finger(_ name: String, change: String) -> BusDictionary {
    ["finger": .string(name), "change": .string(change)]
  }

  /// How often the sign-in rows and the next step together contain `text`.
  private func occurrences(of text: String, in status: Status) -> Int {
    let next = NextStep.after(status, readerFault: nil, isSetUp: true)
    var table = StatusTable(user: "alice")
    table.addSignIn(status, next: next)
    return table.lines(next: next.text).count { $0.contains(text) }
  }

  @Test func enableMarksExactlyTheFingersThatChanged() {
    let fingers = [
      finger("left-thumb", change: "same"),
      finger("left-ring-finger", change: "added"),
      finger("right-thumb", change: "replaced"),
      finger("right-ring-finger", change: "removed"),
    ]
    let lines = FingerReview.lines(for: Status(["fingers": .dictionaries(fingers)]))
    let rows = lines[1...3].map { $0.split(separator: " ") }
    #expect(rows == [["left-thumb"], ["left-ring", "<-", "NEW"], ["right-thumb", "<-", "REPLACED"]])
    #expect(lines[4] == "Removed since last time: right-ring.")
    #expect(lines[5].containsIgnoringCase("Ctrl-C"))
  }

  @Test(arguments: [("off", false), ("revoked", true)])
  func aFirstEnableMarksNoFinger(signIn: String, isMarked: Bool) {
    let status = Status([
      "sign-in": .string(signIn),
      "fingers": .dictionaries([finger("left-thumb", change: "added")]),
    ])
    let text = FingerReview.lines(for: status).joined()
    #expect(text.containsIgnoringCase("NEW") == isMarked)
  }

  @Test(arguments: [
    ("off", "not-enabled", "`fingerkey enable`"),
    ("off", "not-local", "at this machine"),
    ("revoked", "account-locked", "administrator"),
    ("on", "lid-closed", "lid"),
  ])
  func theNextStepIsNeverOneThatWouldBeRefused(signIn: String, reason: String, advice: String) {
    let status = Status([
      "sign-in": .string(signIn),
      "reason": .string(reason),
      "support": .string("ready"),
    ])
    let next = NextStep.after(status, readerFault: nil, isSetUp: true)
    #expect(next.text.containsIgnoringCase(advice))
  }

  @Test(arguments: [
    (Reason.lidClosed, "on", 1),
    (.notLocal, "on", 1),
    (.revoked, "revoked", 1),
    (.notEnabled, "off", 0),
  ])
  func anObstacleIsShownOnceUnlessSignInIsSimplyOff(reason: Reason, signIn: String, count: Int) {
    let status = Status([
      "sign-in": .string(signIn),
      "reason": .string(reason.rawValue),
    ])
    #expect(occurrences(of: Refusal(reason).message, in: status) == count)
  }

  @Test func aFrozenProgramIsShownOnce() {
    let text = ReaderMessage.fprintdFrozen.text
    let status = Status([
      "sign-in": .string("on"),
      "reason": .string("reader-error"),
      "message": .string(text),
      "frozen": .string(text),
    ])
    #expect(occurrences(of: text, in: status) == 1)
  }
}
