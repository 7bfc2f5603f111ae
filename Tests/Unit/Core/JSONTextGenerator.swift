/// Writes random JSON texts. The same seed always gives the same texts.
struct JSONTextGenerator {
  /// The numbers are short and have no inner zero, so that no single edit makes one that is out of range.
  private static let literals: [String] = ["true", "false", "null", "0", "7", "-3", "2.5", "1e1"]
  private static let whiteSpace: [String] = ["", "", " ", "\t", "\r\n"]
  private static let stringPieces: [String] = [
    "a", " ", "é", "😀", "{", "]", ":", ",", "\u{9B}", "\u{202E}",
    #"\""#, #"\\"#, #"\/"#, #"\b"#, #"\f"#, #"\n"#, #"\r"#, #"\t"#,
    #"\u001f"#, #"\u00E9"#, #"\ud83d\ude00"#,
  ]
  private static let punctuation: [Unicode.Scalar] = ["{", "}", "[", "]", ":", ",", "\"", "\\", " "]

  private var state: UInt64

  init(seed: UInt64) {
    state = seed
  }

  /// Returns a valid value with at most `depth` levels of nesting.
  mutating func makeValue(depth: Int) -> String {
    let choiceCount = depth > 0 ? 4 : 2
    switch number(below: choiceCount) {
    case 0:
      return padded(pick(from: Self.literals))
    case 1:
      return makeString()
    case 2:
      let elements = makeList { generator, _ in
        generator.makeValue(depth: depth - 1)
      }
      return padded("[" + elements + "]")
    default:
      return makeObject { $0.makeValue(depth: depth - 1) }
    }
  }

  mutating func makeObjectOfStrings() -> String {
    makeObject { $0.makeString() }
  }

  /// Removes one character, or inserts one punctuation mark. The result may still be valid.
  mutating func edit(_ text: String) -> String {
    var scalars = Array(text.unicodeScalars)
    let position = number(below: scalars.count)
    if number(below: 2) == 0 {
      scalars.remove(at: position)
    } else {
      scalars.insert(pick(from: Self.punctuation), at: position)
    }
    return String(String.UnicodeScalarView(scalars))
  }

  /// Each key begins with its position, so that no key occurs twice.
  private mutating func makeObject(makeValue: (inout Self) -> String) -> String {
    let members = makeList { generator, position in
      let key = generator.makeString(prefix: String(position))
      return key + ":" + makeValue(&generator)
    }
    return padded("{" + members + "}")
  }

  private mutating func makeList(makeItem: (inout Self, Int) -> String) -> String {
    var items: [String] = []
    for position in 0..<number(below: 4) {
      items.append(makeItem(&self, position))
    }
    return padded(items.joined(separator: ","))
  }

  private mutating func makeString(prefix: String = "") -> String {
    var content = prefix
    for _ in 0..<number(below: 4) {
      content += pick(from: Self.stringPieces)
    }
    return padded("\"" + content + "\"")
  }

  private mutating func padded(_ text: String) -> String {
    let before = pick(from: Self.whiteSpace)
    let after = pick(from: Self.whiteSpace)
    return before + text + after
  }

  private mutating func pick<Choice>(from choices: [Choice]) -> Choice {
    choices[number(below: choices.count)]
  }

  /// A linear congruential generator. Only its upper bits are random enough.
  private mutating func number(below limit: Int) -> Int {
    let multiplier: UInt64 = 6_364_136_223_846_793_005
    state = state &* multiplier &+ 1
    return Int(state >> 33) % limit
  }
}
