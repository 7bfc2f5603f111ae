/// Splits Swift source code into tokens. It understands only comments, string literals and brackets.
struct SourceScanner {
  private let scalars: [Unicode.Scalar]
  private var position = 0

  static func tokens(in source: String) -> [SourceToken] {
    var scanner = SourceScanner(scalars: Array(source.unicodeScalars))
    return scanner.readToClosingBracket()
  }

  private init(scalars: [Unicode.Scalar]) {
    self.scalars = scalars
  }

  private var current: Unicode.Scalar? {
    guard position < scalars.count else { return nil }
    return scalars[position]
  }

  /// Reads tokens until a bracket is closed that was opened earlier, or until the source ends.
  private mutating func readToClosingBracket() -> [SourceToken] {
    var tokens: [SourceToken] = []
    while let scalar = current {
      switch scalar {
      case " ", "\n", "\t":
        position += 1
      case ")", "]", "}":
        position += 1
        return tokens
      case "(", "[", "{":
        position += 1
        tokens.append(.group(opener: scalar, readToClosingBracket()))
      case "\"", "#":
        tokens.append(readStringOrHashes())
      case "/":
        if skip("//") {
          skipPast("\n")
        } else if skip("/*") {
          skipPast("*/")
        } else {
          tokens.append(readWordOrSymbol(startingWith: scalar))
        }
      default:
        tokens.append(readWordOrSymbol(startingWith: scalar))
      }
    }
    return tokens
  }

  private mutating func readWordOrSymbol(startingWith first: Unicode.Scalar) -> SourceToken {
    let word = read(while: Self.isPartOfWord)
    if !word.isEmpty { return .word(word) }
    position += 1
    return .symbol(first)
  }

  /// Reads a string literal of any form, or the `#` that begins something else.
  private mutating func readStringOrHashes() -> SourceToken {
    let hashes = read { $0 == "#" }
    for quotes in ["\"\"\"", "\""] {
      if skip(quotes) {
        return readString(until: quotes + hashes, escape: "\\" + hashes)
      }
    }
    return .symbol("#")
  }

  private mutating func readString(until end: String, escape: String) -> SourceToken {
    var text = ""
    var code: [SourceToken] = []
    while let scalar = current, !skip(end) {
      if !skip(escape) {
        text.unicodeScalars.append(scalar)
        position += 1
      } else if skip("(") {
        code.append(.group(opener: "(", readToClosingBracket()))
      } else if skip("u{") {
        skipPast("}")
      } else {
        position += 1
      }
    }
    if code.isEmpty { return .literal(text) }
    return .interpolated(text, code: code)
  }

  private mutating func read(while belongs: (Unicode.Scalar) -> Bool) -> String {
    var text = ""
    while let scalar = current, belongs(scalar) {
      text.unicodeScalars.append(scalar)
      position += 1
    }
    return text
  }

  /// Moves past `text` if it comes next, and returns whether it did.
  private mutating func skip(_ text: String) -> Bool {
    var end = position
    for expected in text.unicodeScalars {
      guard end < scalars.count, scalars[end] == expected else { return false }
      end += 1
    }
    position = end
    return true
  }

  private mutating func skipPast(_ text: String) {
    while current != nil, !skip(text) {
      position += 1
    }
  }

  private static func isPartOfWord(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar {
    case "a"..."z", "A"..."Z", "0"..."9", "_": true
    default: false
    }
  }
}
