import FingerKeyCore
import Testing

struct AppIDTests {
  private static let names: [(String, Reason?)] = [
    ("a", nil),
    ("My App/ü'; --", nil),
    (String(repeating: "a", count: 255), nil),
    (String(repeating: "a", count: 256), .tooLarge),
    (String(repeating: "é", count: 128), .tooLarge),
    ("", .invalid),
    ("  ", .invalid),
    ("a\nb", .invalid),
    ("a\0", .invalid),
    ("a\u{202E}b", .invalid),
  ]

  @Test(arguments: names)
  func anIDIsUpTo255BytesOfPlainText(name: String, expected: Reason?) {
    do {
      let app = try AppID(validating: name)
      #expect(app.name == name)
      #expect(expected == nil)
    } catch {
      #expect(error.reason == expected)
    }
  }

  @Test func idsAreEqualOnlyIfTheirBytesAre() {
    let composed: AppID = "caf\u{E9}"
    let decomposed: AppID = "cafe\u{301}"
    let capitalized: AppID = "Caf\u{E9}"
    let ids: Set<AppID> = [composed, decomposed, capitalized, "caf\u{E9}"]
    #expect(ids.count == 3)
  }
}
