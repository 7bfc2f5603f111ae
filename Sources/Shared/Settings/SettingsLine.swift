// The PAM module compiles this file too, so it must be valid Embedded Swift. It works on bytes.

/// One `key = value` line of the settings file, in a normal form.
///
/// Every spelling that the parser accepts is released, so it must go on accepting all of them.
package struct SettingsLine: Sendable {
  package static let path: String = "/etc/fingerkey.conf"
  package static let sizeLimit: Int = 64 * 1024

  /// Where fprintd keeps its prints unless the setting `print-store` names another folder.
  package static let defaultPrintStore: String = "/var/lib/fprint"
  package static let printStoreKey: String = "print-store"

  /// The number of the line in the file, counted from 1.
  package let number: Int
  /// The key in lower case, with `-` between words. For a line without `=`, it is the whole line.
  package let key: [UInt8]
  /// The value without quotes or a comment. It is nil if the line has no `=`, if a quote is not
  /// closed, or if text follows the closing quote.
  package let value: [UInt8]?

  /// Parses a settings file. Blank lines, comments and section headers are left out.
  package static func all(in file: [UInt8]) -> [SettingsLine] {
    let spaced = withPlainSpaces(file)
    let text = withPlainLineEnds(withoutByteOrderMark(spaced))
    let rawLines = text.split(
      separator: SettingsByte.lineFeed,
      omittingEmptySubsequences: false
    )

    var lines: [SettingsLine] = []
    for (index, rawLine) in rawLines.enumerated() {
      if let line = parse(rawLine, number: index + 1) {
        lines.append(line)
      }
    }
    return lines
  }

  /// The value as a list of lower-case words, split at commas, spaces and tabs.
  package var words: [[UInt8]] {
    guard let value else { return [] }
    let parts = value.split(whereSeparator: SettingsByte.separatesWords)
    return parts.map { $0.map(SettingsByte.lowercased) }
  }

  // MARK: The whole file

  /// Replaces no-break spaces, which come with text that is copied from a web page.
  private static func withPlainSpaces(_ file: [UInt8]) -> [UInt8] {
    var text: [UInt8] = []
    for byte in file {
      if byte == SettingsByte.noBreakSpaceEnd && text.last == SettingsByte.noBreakSpaceStart {
        text[text.count - 1] = SettingsByte.space
      } else {
        text.append(byte)
      }
    }
    return text
  }

  private static func withoutByteOrderMark(_ text: [UInt8]) -> ArraySlice<UInt8> {
    let mark = SettingsByte.byteOrderMark
    guard text.starts(with: mark) else { return text[...] }
    return text.dropFirst(mark.count)
  }

  /// Replaces CRLF and a single CR with LF.
  ///
  /// All three end a line, even when one file mixes them. Otherwise a comment could hide the
  /// setting that follows it.
  private static func withPlainLineEnds(_ text: ArraySlice<UInt8>) -> [UInt8] {
    var result: [UInt8] = []
    var previous: UInt8?
    for byte in text {
      defer { previous = byte }
      if byte == SettingsByte.carriageReturn {
        result.append(SettingsByte.lineFeed)
      } else if byte == SettingsByte.lineFeed && previous == SettingsByte.carriageReturn {
        // The CR has already ended this line.
        continue
      } else {
        result.append(byte)
      }
    }
    return result
  }

  // MARK: One line

  private static func parse(
    _ line: ArraySlice<UInt8>,
    number: Int
  ) -> SettingsLine? {
    let content = trimmed(withoutComment(line))
    if content.isEmpty { return nil }
    if isSectionHeader(content) { return nil }

    guard let equalsSign = content.firstIndex(of: SettingsByte.equalsSign) else {
      return SettingsLine(number: number, key: Array(content), value: nil)
    }

    // The value is cut from the whole line, because `#` or `;` inside quotes starts no comment.
    let key = trimmed(line[..<equalsSign])
    let value = trimmed(line[(equalsSign + 1)...])
    return SettingsLine(
      number: number,
      key: key.map(normalKeyByte),
      value: unquoted(value)
    )
  }

  private static func isSectionHeader(_ content: ArraySlice<UInt8>) -> Bool {
    guard content.first == SettingsByte.openingBracket else { return false }
    return content.last == SettingsByte.closingBracket
  }

  private static func normalKeyByte(_ byte: UInt8) -> UInt8 {
    if byte == SettingsByte.underscore { return SettingsByte.hyphen }
    if SettingsByte.isBlank(byte) { return SettingsByte.hyphen }
    return SettingsByte.lowercased(byte)
  }

  private static func unquoted(_ value: ArraySlice<UInt8>) -> [UInt8]? {
    guard let first = value.first else { return [] }
    guard SettingsByte.isQuote(first) else {
      return Array(trimmed(withoutComment(value)))
    }

    let rest = value.dropFirst()
    guard let closingQuote = rest.firstIndex(of: first) else { return nil }

    // Only a comment may follow the closing quote.
    let afterQuote = withoutComment(rest[(closingQuote + 1)...])
    guard trimmed(afterQuote).isEmpty else { return nil }

    return Array(trimmed(rest[..<closingQuote]))
  }

  /// A comment starts with `#` or `;`, either at the start of the text or after a space or tab.
  private static func withoutComment(_ text: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    for index in text.indices where SettingsByte.isCommentMark(text[index]) {
      if index == text.startIndex { return text[..<index] }
      if SettingsByte.isBlank(text[index - 1]) { return text[..<index] }
    }
    return text
  }

  /// Removes spaces and tabs at both ends.
  private static func trimmed(_ text: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    var result = text.drop(while: SettingsByte.isBlank)
    while let last = result.last, SettingsByte.isBlank(last) {
      result = result.dropLast()
    }
    return result
  }
}

/// The bytes that have a meaning in the settings file.
private enum SettingsByte {
  static let tab: UInt8 = UInt8(ascii: "\t")
  static let space: UInt8 = UInt8(ascii: " ")
  static let lineFeed: UInt8 = UInt8(ascii: "\n")
  static let carriageReturn: UInt8 = UInt8(ascii: "\r")
  static let equalsSign: UInt8 = UInt8(ascii: "=")
  static let comma: UInt8 = UInt8(ascii: ",")
  static let hyphen: UInt8 = UInt8(ascii: "-")
  static let underscore: UInt8 = UInt8(ascii: "_")
  static let openingBracket: UInt8 = UInt8(ascii: "[")
  static let closingBracket: UInt8 = UInt8(ascii: "]")

  /// U+00A0 is these two bytes in UTF-8.
  static let noBreakSpaceStart: UInt8 = 0xC2
  static let noBreakSpaceEnd: UInt8 = 0xA0

  /// U+FEFF in UTF-8. Some editors put it at the start of a file.
  static var byteOrderMark: [UInt8] {
    [0xEF, 0xBB, 0xBF]
  }

  static func isBlank(_ byte: UInt8) -> Bool {
    byte == space || byte == tab
  }

  static func separatesWords(_ byte: UInt8) -> Bool {
    byte == comma || isBlank(byte)
  }

  static func isQuote(_ byte: UInt8) -> Bool {
    byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "'")
  }

  static func isCommentMark(_ byte: UInt8) -> Bool {
    byte == UInt8(ascii: "#") || byte == UInt8(ascii: ";")
  }

  /// Changes only ASCII letters.
  static func lowercased(_ byte: UInt8) -> UInt8 {
    if byte < UInt8(ascii: "A") { return byte }
    if byte > UInt8(ascii: "Z") { return byte }
    return byte - UInt8(ascii: "A") + UInt8(ascii: "a")
  }
}
