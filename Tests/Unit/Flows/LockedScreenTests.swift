import FingerKeyTesting
import Testing

@testable import FingerKey

struct LockedScreenTests {
  private typealias Flow = KeySignIn<FakeKeyServer>

  @Test func aLockedScreenKeepsTheKeyEvenIfTheRefusalHasNoMessageID() {
    let textOnly = Refusal(.notLocal, Refusal.screenIsLocked.message)
    #expect(textOnly.details.isEmpty)
    #expect(Flow.touchIsStillPossible(after: textOnly))
    #expect(Flow.touchIsStillPossible(after: .screenIsLocked))
    #expect(!Flow.touchIsStillPossible(after: Refusal(.notLocal)))
  }
}
