import FingerKeyCore
import Testing

struct FingerTests {
  @Test(arguments: [
    "right-index", "Right Index", "right-index-finger", "RIGHT_INDEX_FINGER", " right  index ",
  ])
  func differentSpellingsNameOneFinger(name: String) {
    #expect(Finger(name: name) == .rightIndex)
  }

  @Test(arguments: ["", "any", "finger", "index", "right", "right-indx", "right-index-toe", "7"])
  func otherTextNamesNoFinger(name: String) {
    #expect(Finger(name: name) == nil)
  }

  @Test func namesAndNumbersAreThoseOfFprintd() {
    let hand = ["thumb", "index-finger", "middle-finger", "ring-finger", "little-finger"]
    let leftHand = hand.map { "left-" + $0 }
    let rightHand = hand.map { "right-" + $0 }
    #expect(Finger.allCases.map(\.rawValue) == leftHand + rightHand)
    #expect(Finger.allCases.map(\.number) == Array(1...10))
  }

  @Test(arguments: Finger.allCases)
  func everyNameThatIsShownCanBeTyped(finger: Finger) {
    #expect(Finger(name: finger.shortName) == finger)
    #expect(Finger(name: finger.spokenName) == finger)
    #expect(Finger(name: finger.rawValue) == finger)
  }
}
