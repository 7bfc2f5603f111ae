/// Checks text against JSON's grammar. It keeps its own stack, so no depth of nesting can exhaust the thread's.
struct JSONScanner {
  private static let digits: String = "0123456789"

  private var rest: ArraySlice<UInt8>
  private var kept: [UInt8] = []

  init(_ text: String) { rest = Array(text.utf8)[...] }

  /// The text without white space between its parts, or nil unless it is exactly one value.
  mutating func compacted() -> String? {
    var closers: [String] = []
    repeat {
      if closers.last == "}" { guard string(), mark(":") else { return nil } }
      if let closer = mark("{") ? "}" : mark("[") ? "]" : nil {
        guard mark(closer) else {
          closers.append(closer)
          continue
        }
      } else {
        guard scalar() else { return nil }
      }
      while let closer = closers.last, mark(closer) { closers.removeLast() }
      guard closers.isEmpty || mark(",") else { return nil }
    } while !closers.isEmpty
    skipSpace()
    return rest.isEmpty ? String(decoding: kept, as: UTF8.self) : nil
  }

  private mutating func scalar() -> Bool {
    if mark("true") || mark("false") || mark("null") { return true }
    return rest.first == UInt8(ascii: "\"") ? string() : number()
  }

  private mutating func string() -> Bool {
    guard mark("\"") else { return false }
    while !take(oneOf: "\"") {
      if take(oneOf: "\\") {
        guard take(oneOf: "\"\\/bfnrt") || unicodeEscape() else { return false }
      } else {
        guard let byte = rest.popFirst(), byte >= 0x20 else { return false }
        kept.append(byte)
      }
    }
    return true
  }

  private mutating func unicodeEscape() -> Bool {
    take(oneOf: "u") && (0..<4).allSatisfy { _ in take(oneOf: Self.digits + "abcdefABCDEF") }
  }

  private mutating func number() -> Bool {
    take(oneOf: "-")
    guard take(oneOf: "0") || someDigits() else { return false }
    if take(oneOf: "."), !someDigits() { return false }
    guard take(oneOf: "eE") else { return true }
    take(oneOf: "+-")
    return someDigits()
  }

  private mutating func someDigits() -> Bool {
    let before = rest.count
    while take(oneOf: Self.digits) {}
    return rest.count < before
  }

  /// Takes `text` if it comes next after any white space.
  private mutating func mark(_ text: String) -> Bool {
    skipSpace()
    guard rest.starts(with: text.utf8) else { return false }
    kept += text.utf8
    rest = rest.dropFirst(text.utf8.count)
    return true
  }

  @discardableResult
  private mutating func take(oneOf choices: String) -> Bool {
    guard let byte = rest.first, choices.utf8.contains(byte) else { return false }
    kept.append(rest.removeFirst())
    return true
  }

  private mutating func skipSpace() { rest = rest.drop { " \t\r\n".utf8.contains($0) } }
}
