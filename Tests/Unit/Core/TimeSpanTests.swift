import FingerKeySettings
import Testing

struct TimeSpanTests {
  private static let spans: [(String, Int?)] = [
    ("30s", 30),
    ("30 s", 30),
    ("30 Seconds", 30),
    ("5min", 300),
    ("2H", 7200),
    ("7 days", 604_800),
    ("0s", 0),
    ("30", nil),
    ("", nil),
    ("s", nil),
    ("-1s", nil),
    ("1.5h", nil),
    ("1h30m", nil),
    ("5ms", nil),
    ("٣s", nil),
    ("99999999999999999999d", nil),
  ]

  @Test(arguments: spans)
  func aTimeSpanIsAWholeNumberAndAUnit(text: String, seconds: Int?) {
    #expect(TimeSpan.seconds(in: text) == seconds)
  }

  @Test func aBareNumberIsAcceptedIfItsUnitIsGiven() {
    #expect(TimeSpan.seconds(in: "2", bareUnit: 60) == 120)
  }

  @Test(arguments: [
    (0, "0 s"),
    (90, "90 s"),
    (120, "2 min"),
    (3600, "1 h"),
    (604_800, "7 d"),
  ])
  func aWrittenTimeSpanCanBeReadAgain(seconds: Int, text: String) {
    #expect(TimeSpan.text(seconds: seconds) == text)
    #expect(TimeSpan.seconds(in: text) == seconds)
  }
}
