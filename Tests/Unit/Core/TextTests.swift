import FingerKeyCore
import FingerKeyMessages
import Testing

struct TextTests {
  @Test(arguments: [
    0, 0x07, 0x0A, 0x0D, 0x1B, 0x1F,  // C0 controls
    0x7F, 0x9B, 0x9F,  // Delete and C1 controls
    0x2028, 0x2029,  // Line breaks
    0x061C, 0x200F, 0x202A, 0x202E, 0x2066, 0x2069,  // Writing direction
    0xFDD0, 0xFDEF, 0xFFFF, 0x1FFFE,  // Non-characters
  ])
  func aCharacterThatCouldControlATerminalIsReplaced(code: Int) throws {
    let scalar = try #require(Unicode.Scalar(code))
    #expect("a\(scalar)b".printable == "a\u{FFFD}b")
  }

  @Test(arguments: ["", " ~", "\u{A0}Zoë", "指紋", "שלום", "👩‍💻", "<b>%s</b>"])
  func ordinaryTextIsUnchanged(text: String) {
    #expect(text.printable == text)
  }

  @Test(arguments: [
    ("alice", true),
    ("...", true),
    ("", false),
    (".", false),
    ("..", false),
    ("a/b", false),
    ("a\0b", false),
  ])
  func aPathComponentCannotLeadOutOfItsFolder(name: String, expected: Bool) {
    #expect(name.isPathComponent == expected)
  }

  @Test func aSlashIsFoundUnderACombiningMark() {
    #expect(!"../\u{301}".isPathComponent)
  }

  @Test(arguments: [
    ("atempts", "attempts"),
    ("TIMEOUT", "timeout"),
    ("puase", "pause"),
  ])
  func theNearestNameIsSuggested(typed: String, expected: String) {
    #expect(typed.nearest(in: ["attempts", "timeout", "pause"]) == expected)
  }

  @Test func theFirstOfTwoEquallyNearNamesIsSuggested() {
    #expect("a".nearest(in: ["ac", "ab"]) == "ac")
  }

  @Test(arguments: [
    ("org.example.Ntoes", "org.example.Notes"),
    ("ORG.EXAMPLE.MAIL", "org.example.Mail"),
    ("notes", "org.example.Notes"),
    ("wrok", "work"),
    ("org.example.Wallet", nil),
    ("home", nil),
  ])
  func onlyASimilarNameIsACloseMatch(typed: String, expected: String?) {
    #expect(typed.closeMatch(in: ["org.example.Mail", "org.example.Notes", "work"]) == expected)
  }

  @Test func nothingIsSuggestedWithoutCandidates() {
    #expect("a".nearest(in: []) == nil)
  }
}
