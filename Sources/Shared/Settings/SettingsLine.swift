// The PAM module compiles this file too, so it keeps to Embedded Swift and works on bytes.

/// One `key = value` line of the settings file, with the spelling that does not matter taken off.
package struct SettingsLine: Sendable {
  package static let path: String = "/etc/fingerkey.conf"
  package static let sizeLimit: Int = 64 * 1024

  /// Where fprintd keeps its prints unless the setting `print-store` names another folder.
  package static let defaultPrintStore: String = "/var/lib/fprint"
  package static let printStoreKey: String = "print-store"

  /// Counted from 1.
  package let number: Int
  /// In lower case, with `-` between words. For a line with no `=`, the whole line.
  package let key: [UInt8]
  /// Without quotes or a trailing comment. Nil if the line has no `=`, or a quote is left open.
  package let value: [UInt8]?

  /// The lines that say something: not blank ones, comments or section headers.
  package static func all(in file: [UInt8]) -> [SettingsLine] {
    var text = withPlainSpaces(file)[...]
    if text.starts(with: [0xEF, 0xBB, 0xBF]) { text = text.dropFirst(3) }
    // LF, CRLF and a lone CR each end a line, even in one file, so that no comment swallows the setting after it.
    let (carriageReturn, lineEnd) = (UInt8(ascii: "\r"), UInt8(ascii: "\n"))
    let kept = text.indices.filter { !text[$0...].starts(with: [carriageReturn, lineEnd]) }
    text = kept.map { text[$0] == carriageReturn ? lineEnd : text[$0] }[...]
    var lines: [SettingsLine] = []
    for (index, raw) in text.split(separator: lineEnd, omittingEmptySubsequences: false).enumerated() {
      let bare = trimmed(withoutComment(raw))
      if bare.isEmpty || (bare.first == UInt8(ascii: "[") && bare.last == UInt8(ascii: "]")) { continue }
      guard let equals = bare.firstIndex(of: UInt8(ascii: "=")) else {
        lines.append(SettingsLine(number: index + 1, key: Array(bare), value: nil))
        continue
      }
      let key = trimmed(raw[..<equals]).map { $0 == UInt8(ascii: "_") || isBlank($0) ? UInt8(ascii: "-") : lower($0) }
      lines.append(SettingsLine(number: index + 1, key: key, value: unquoted(trimmed(raw[(equals + 1)...]))))
    }
    return lines
  }

  /// The value as a list of lower-case words, split at commas and spaces.
  package var words: [[UInt8]] {
    (value ?? []).split { $0 == UInt8(ascii: ",") || Self.isBlank($0) }.map { $0.map(Self.lower) }
  }

  /// Text copied from a web page brings no-break spaces.
  private static func withPlainSpaces(_ file: [UInt8]) -> [UInt8] {
    file.reduce(into: []) { text, byte in
      if byte == 0xA0, text.last == 0xC2 { text[text.count - 1] = 0x20 } else { text.append(byte) }
    }
  }

  private static func unquoted(_ value: ArraySlice<UInt8>) -> [UInt8]? {
    guard let quote = value.first, quote == UInt8(ascii: "\"") || quote == UInt8(ascii: "'") else {
      return Array(trimmed(withoutComment(value)))
    }
    let rest = value.dropFirst()
    guard let end = rest.firstIndex(of: quote), trimmed(withoutComment(rest[(end + 1)...])).isEmpty else { return nil }
    return Array(trimmed(rest[..<end]))
  }

  /// A comment starts with `#` or `;`, at the start or after a space.
  private static func withoutComment(_ text: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    let start = text.indices.first {
      (text[$0] == UInt8(ascii: "#") || text[$0] == UInt8(ascii: ";"))
        && ($0 == text.startIndex || isBlank(text[$0 - 1]))
    }
    return text[..<(start ?? text.endIndex)]
  }

  private static func trimmed(_ text: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    var text = text.drop(while: isBlank)
    while let last = text.last, isBlank(last) { text = text.dropLast() }
    return text
  }

  private static func isBlank(_ byte: UInt8) -> Bool { byte == 0x20 || byte == 0x09 }
  private static func lower(_ byte: UInt8) -> UInt8 { (0x41...0x5A).contains(byte) ? byte + 0x20 : byte }
}
