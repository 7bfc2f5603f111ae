import FingerKeyCore

/// A kind of quotes in a .env file, with the escapes that work inside it. Any other backslash is an ordinary character.
struct EnvFileQuote {
  static let escapeLength: Int = 2

  private static let singleQuoteEscapes: [UInt8: UInt8] = [ASCII.singleQuote: ASCII.singleQuote]
  private static let doubleQuoteEscapes: [UInt8: UInt8] = [
    UInt8(ascii: "n"): ASCII.lineFeed,
    UInt8(ascii: "r"): ASCII.carriageReturn,
    UInt8(ascii: "t"): ASCII.tab,
    ASCII.doubleQuote: ASCII.doubleQuote,
    ASCII.backslash: ASCII.backslash,
    ASCII.dollar: ASCII.dollar,
  ]

  let mark: UInt8
  /// Maps the byte after a backslash to the byte that the two stand for.
  private let escapes: [UInt8: UInt8]

  init?(_ mark: UInt8) {
    switch mark {
    case ASCII.singleQuote: escapes = Self.singleQuoteEscapes
    case ASCII.doubleQuote: escapes = Self.doubleQuoteEscapes
    default: return nil
    }
    self.mark = mark
  }

  /// What the escape at `index` stands for, or nil if none starts there.
  func escapedByte(in text: Secret, at index: Int) -> UInt8? {
    guard text.byte(at: index) == ASCII.backslash else { return nil }
    guard let letter = text.byte(at: index + 1) else { return nil }
    return escapes[letter]
  }

  func unescape(_ text: Secret) -> Secret {
    Secret(limit: text.count) { append in
      var index = 0
      while let byte = text.byte(at: index) {
        let escaped = escapedByte(in: text, at: index)
        append(escaped ?? byte)
        index += escaped == nil ? 1 : Self.escapeLength
      }
    }
  }
}
