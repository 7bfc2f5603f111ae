/// Splits a text into JSON tokens. It checks each token, but not their order.
struct JSONTokenizer {
  private static let whiteSpace: String = " \t\r\n"
  private static let digits: String = "0123456789"
  private static let hexadecimalDigits: String = "0123456789abcdefABCDEF"
  private static let keywords: [String] = ["true", "false", "null"]
  /// The bytes below this one are control characters, which a string must escape.
  private static let firstPrintableByte: UInt8 = 0x20

  private var rest: ArraySlice<UInt8>

  init(_ text: String) {
    rest = ArraySlice(text.utf8)
  }

  /// Removes and returns the next token. At the end of the text it returns nil.
  mutating func takeToken() throws(JSONSyntaxError) -> JSONToken? {
    skipAll(of: Self.whiteSpace)
    if rest.isEmpty { return nil }
    if skipOne(of: "{") { return .beginObject }
    if skipOne(of: "}") { return .endObject }
    if skipOne(of: "[") { return .beginArray }
    if skipOne(of: "]") { return .endArray }
    if skipOne(of: ":") { return .colon }
    if skipOne(of: ",") { return .comma }

    let start = rest
    if skipOne(of: "\"") {
      try skipRestOfString()
      return .string(source: text(since: start))
    }
    if !skipKeyword() {
      try skipNumber()
    }
    return .literal(source: text(since: start))
  }

  /// Returns what was skipped since `rest` was equal to `start`.
  private func text(since start: ArraySlice<UInt8>) -> String {
    String(decoding: start.dropLast(rest.count), as: UTF8.self)
  }

  private mutating func skipRestOfString() throws(JSONSyntaxError) {
    while !skipOne(of: "\"") {
      guard let byte = rest.popFirst() else {
        throw JSONSyntaxError()
      }
      if byte < Self.firstPrintableByte {
        throw JSONSyntaxError()
      }
      if byte == UInt8(ascii: "\\") {
        try skipRestOfEscape()
      }
    }
  }

  private mutating func skipRestOfEscape() throws(JSONSyntaxError) {
    if skipOne(of: "u") {
      for _ in 0..<JSONString.unicodeEscapeLength {
        try requireOne(of: Self.hexadecimalDigits)
      }
      return
    }
    guard let letter = rest.popFirst() else {
      throw JSONSyntaxError()
    }
    if JSONString.character(escapedAs: Unicode.Scalar(letter)) == nil {
      throw JSONSyntaxError()
    }
  }

  private mutating func skipKeyword() -> Bool {
    for keyword in Self.keywords where rest.starts(with: keyword.utf8) {
      rest = rest.dropFirst(keyword.utf8.count)
      return true
    }
    return false
  }

  private mutating func skipNumber() throws(JSONSyntaxError) {
    skipOne(of: "-")
    // A leading zero is the whole integer part.
    if !skipOne(of: "0") {
      try requireDigits()
    }
    if skipOne(of: ".") {
      try requireDigits()
    }
    if skipOne(of: "eE") {
      skipOne(of: "+-")
      try requireDigits()
    }
  }

  private mutating func requireDigits() throws(JSONSyntaxError) {
    try requireOne(of: Self.digits)
    skipAll(of: Self.digits)
  }

  private mutating func requireOne(of choices: String) throws(JSONSyntaxError) {
    guard skipOne(of: choices) else {
      throw JSONSyntaxError()
    }
  }

  private mutating func skipAll(of choices: String) {
    while skipOne(of: choices) {}
  }

  /// Skips the next byte if it is one of `choices`, and returns whether it did.
  @discardableResult
  private mutating func skipOne(of choices: String) -> Bool {
    guard let byte = rest.first else { return false }
    guard choices.utf8.contains(byte) else { return false }
    rest.removeFirst()
    return true
  }
}
