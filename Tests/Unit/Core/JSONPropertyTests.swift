import FingerKeyJSON
import Foundation
import Testing

/// Compares the JSON reader with Foundation's parser, on seeded random texts.
struct JSONPropertyTests {
  private let seeds: ClosedRange<UInt64> = 1...500

  @Test func compactingKeepsTheValue() throws {
    for seed in seeds {
      var generator = JSONTextGenerator(seed: seed)
      let text = generator.makeValue(depth: 3)
      let json = try #require(JSON(validating: text), "seed \(seed)")
      let expected = try rewrittenByFoundation(text)
      #expect(try rewrittenByFoundation(json.text) == expected, "seed \(seed)")
    }
  }

  @Test func anObjectOfStringsHasTheSameMembers() throws {
    for seed in seeds {
      var generator = JSONTextGenerator(seed: seed)
      let text = generator.makeObjectOfStrings()
      let expected = try #require(parsedByFoundation(text) as? [String: String])
      #expect(JSON.objectOfStrings(in: text) == expected, "seed \(seed)")
    }
  }

  @Test func bothParsersAcceptTheSameEditedTexts() {
    var validCount = 0
    var invalidCount = 0
    for seed in seeds {
      var generator = JSONTextGenerator(seed: seed)
      let original = generator.makeValue(depth: 3)
      for _ in 1...4 {
        let text = generator.edit(original)
        if mayShowAKnownDifference(text) { continue }
        let isValid = (try? parsedByFoundation(text)) != nil
        let isAccepted = JSON(validating: text) != nil
        #expect(isAccepted == isValid, "seed \(seed): \(text.debugDescription)")
        if isValid {
          validCount += 1
        } else {
          invalidCount += 1
        }
      }
    }
    #expect(validCount > 200)
    #expect(invalidCount > 200)
  }

  /// Foundation accepts a trailing comma, and refuses half of a surrogate pair. `JSONTests` covers both.
  private func mayShowAKnownDifference(_ text: String) -> Bool {
    let compact = text.filter { !$0.isWhitespace }
    return [",]", ",}", #"\ud"#].contains { compact.contains($0) }
  }

  private func parsedByFoundation(_ text: String) throws -> Any {
    try JSONSerialization.jsonObject(with: Data(text.utf8), options: .fragmentsAllowed)
  }

  /// Equal values give equal bytes.
  private func rewrittenByFoundation(_ text: String) throws -> Data {
    try JSONSerialization.data(
      withJSONObject: parsedByFoundation(text),
      options: [.fragmentsAllowed, .sortedKeys])
  }
}
