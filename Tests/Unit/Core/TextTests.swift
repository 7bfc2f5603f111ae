import FingerKeyCore
import FingerKeyMessages
import FingerKeySettings
import Testing

struct TextTests {
  @Test(arguments: [0, 0x07, 0x0A, 0x0D, 0x1B, 0x1F, 0x7F, 0x9B, 0x9F, 0x2028, 0x202E, 0x2066, 0x200F, 0xFFFF])
  func whatCouldSteerATerminalIsReplaced(code: Int) throws {
    #expect("a\(try #require(Unicode.Scalar(code)))b".printable == "a\u{FFFD}b")
  }

  @Test(arguments: ["", " ~", "\u{A0}Zoë", "指紋", "שלום", "👩‍💻", "<b>%s</b>"])
  func ordinaryTextIsLeftAlone(text: String) { #expect(text.printable == text) }

  @Test(arguments: [("alice", true), ("...", true), ("", false), (".", false), ("..", false), ("a/b", false)])
  func aPathComponentCannotLeadOutOfItsFolder(name: String, expected: Bool) {
    #expect(name.isPathComponent == expected)
  }

  @Test func aSlashIsFoundUnderACombiningMark() { #expect(!"../\u{301}".isPathComponent) }

  @Test(arguments: [("atempts", "attempts"), ("TIMEOUT", "timeout"), ("puase", "pause")])
  func theNearestNameIsSuggested(typed: String, expected: String) {
    #expect(typed.nearest(in: ["attempts", "timeout", "pause"]) == expected)
  }

  @Test func thereIsNoNearestOfNothing() { #expect("a".nearest(in: []) == nil) }

  @Test(
    arguments: [
      ("30s", 30), ("30 s", 30), ("30 Seconds", 30), ("5min", 300), ("2H", 7200), ("7 days", 604_800), ("0s", 0),
      ("30", nil), ("", nil), ("s", nil), ("-1s", nil), ("1.5h", nil), ("1h30m", nil), ("5ms", nil), ("٣s", nil),
      ("99999999999999999999d", nil),
    ] as [(String, Int?)])
  func aTimeSpanIsAWholeNumberAndAUnit(text: String, seconds: Int?) { #expect(TimeSpan.seconds(in: text) == seconds) }

  @Test func aBareNumberCountsOnlyWhereItsUnitIsGiven() { #expect(TimeSpan.seconds(in: "2", bareUnit: 60) == 120) }

  @Test(arguments: [(0, "0 s"), (90, "90 s"), (120, "2 min"), (3600, "1 h"), (604_800, "7 d")])
  func aTimeSpanIsWrittenSoThatItReadsBack(seconds: Int, text: String) {
    #expect(TimeSpan.text(seconds: seconds) == text)
    #expect(TimeSpan.seconds(in: text) == seconds)
  }
}

struct SecretTests {
  @Test func everyByteComesBack() {
    #expect(Secret(Array(0...255)).withBytes { Array($0) } == Array(0...255))
    #expect(Secret("").isEmpty)
  }

  @Test func noWayOfPrintingShowsIt() {
    var text = "\(Secret("hunter2")) \(String(reflecting: [Secret("hunter2")]))"
    dump(Secret("hunter2"), to: &text)
    #expect(!text.contains("hunter2") && !text.contains("104"))
  }

  @Test(arguments: [("abc", true), ("abd", false), ("bbc", false), ("ab", false), ("abc\0", false), ("", false)])
  func secretsAreEqualOnlyIfAllTheirBytesAre(other: String, expected: Bool) {
    #expect((Secret("abc") == Secret(other)) == expected)
  }

  @Test(arguments: [(-1, 0), (3, 3), (4, 4), (5, 4)])
  func aFillerCannotClaimMoreThanTheCapacity(claimed: Int, kept: Int) {
    #expect(Secret(capacity: 4) { _ in claimed }.count == kept)
  }
}
