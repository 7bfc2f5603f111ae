import FingerKeyMessages

/// Converts between a text and the quoted, escaped form that it has in JSON.
enum JSONString {
  /// The number of hexadecimal digits after `\u`.
  static let unicodeEscapeLength: Int = 4

  private static let replacementCharacter: UInt16 = 0xFFFD

  /// Quotes a text. It leaves most control characters as they are, for `JSON` to escape.
  static func encode(_ text: String) -> String {
    var result = "\""
    for scalar in text.unicodeScalars {
      switch scalar {
      case "\"": result += #"\""#
      case "\\": result += #"\\"#
      case "\n": result += #"\n"#
      default: result.unicodeScalars.append(scalar)
      }
    }
    return result + "\""
  }

  /// Returns a control character as `\u` escapes, and any other character as it is.
  static func escapingControlCharacter(_ scalar: Unicode.Scalar) -> String {
    let character = String(scalar)
    guard character.containsControlCharacter else {
      return character
    }
    return character.utf16.map(unicodeEscape).joined()
  }

  /// Returns the text of a valid JSON string. Half of a surrogate pair becomes U+FFFD.
  ///
  /// It works in UTF-16, because each `\u` escape is one UTF-16 code unit.
  static func decode(_ source: String) -> String {
    let quoted = Array(source.utf16)
    var rest = quoted.dropFirst().dropLast()
    var units: [UInt16] = []
    while let unit = rest.popFirst() {
      if unit == UInt8(ascii: "\\") {
        units.append(takeEscape(from: &rest))
      } else {
        units.append(unit)
      }
    }
    return String(decoding: units, as: UTF16.self)
  }

  /// Returns the character of an escape such as `\n`, or nil if JSON has no escape with this letter.
  static func character(escapedAs letter: Unicode.Scalar) -> Unicode.Scalar? {
    switch letter {
    case "\"", "\\", "/": letter
    case "b": "\u{8}"  // Backspace
    case "f": "\u{C}"  // Form feed
    case "n": "\n"
    case "r": "\r"
    case "t": "\t"
    default: nil
    }
  }

  private static func unicodeEscape(for unit: UInt16) -> String {
    let digits = String(unit, radix: 16)
    let padding = String(repeating: "0", count: unicodeEscapeLength - digits.count)
    return #"\u"# + padding + digits
  }

  /// Removes what follows a backslash, and returns the code unit that it means.
  private static func takeEscape(from rest: inout ArraySlice<UInt16>) -> UInt16 {
    guard let letter = rest.popFirst().flatMap({ Unicode.Scalar($0) }) else {
      return replacementCharacter
    }
    if let character = character(escapedAs: letter) {
      return UInt16(character.value)
    }
    let digits = String(decoding: rest.prefix(unicodeEscapeLength), as: UTF16.self)
    rest = rest.dropFirst(unicodeEscapeLength)
    return UInt16(digits, radix: 16) ?? replacementCharacter
  }
}
