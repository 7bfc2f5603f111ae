import FingerKeyCore
import FingerKeyMessages

/// One rule of a PAM file.
package struct PAMRule: Equatable, Sendable {
  package static let fingerkey: String = "pam_fingerkey.so"
  package static let fprintd: String = "pam_fprintd.so"

  package let path: String
  /// The lines that it stands on, counted from 0: several if they end in a backslash.
  let lines: ClosedRange<Int>
  /// As written: `auth`, `-auth` or `@include`.
  let kind: String
  let control: Control
  /// The module as written, or the file that is included.
  let target: String
  let arguments: [String]

  /// The module's file name, without its folder.
  package var module: String { target.lastComponent }
  /// For messages: `pam_duo.so (/etc/pam.d/common-auth, line 17)`.
  package var label: String { "\(module) (\(path), line \(lines.lowerBound + 1))".printable }

  var isInclusion: Bool { ["include", "substack"].contains(control.text.lowercased()) }
  /// Whether this is the line that offers the finger.
  var offersFinger: Bool { module == Self.fingerkey && !arguments.contains("after-password") }

  func applies(to type: String) -> Bool { ["@include", type, "-" + type].contains(kind.lowercased()) }

  static func all(in content: [UInt8], path: String) -> [PAMRule] {
    var rules: [PAMRule] = []
    var (pending, first) = ("", 0)
    for (index, bytes) in content.lines.enumerated() {
      let bare = bytes.prefix { $0 != UInt8(ascii: "#") }
      guard let last = bare.lastIndex(where: { $0 > UInt8(ascii: " ") }) else { continue }
      if pending.isEmpty { first = index }
      let continues = bare[last] == UInt8(ascii: "\\") && bare.count == bytes.count
      pending += String(decoding: continues ? bare[..<last] : bare[...last], as: UTF8.self) + " "
      if continues { continue }
      var words = Self.words(in: pending)
      pending = ""
      if words.first?.lowercased() == "@include" { words.insert("include", at: 1) }
      guard words.count >= 3 else { continue }
      rules.append(
        PAMRule(
          path: path, lines: first...index, kind: words[0], control: Control(words[1]), target: words[2],
          arguments: Array(words[3...])))
    }
    return rules
  }

  /// Brackets hold a word together across spaces.
  private static func words(in line: String) -> [String] {
    var words: [String] = []
    for piece in line.split(whereSeparator: \.isWhitespace) {
      if let open = words.last, open.hasPrefix("["), !open.contains("]") {
        words[words.count - 1] += " " + piece
      } else {
        words.append(String(piece))
      }
    }
    return words
  }
}

extension [UInt8] {
  /// Joined with line feeds, these are the same bytes again.
  var lines: [ArraySlice<UInt8>] { split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false) }
}

extension String {
  var lastComponent: String { split(separator: "/").last.map(String.init) ?? self }
  var folder: String { "/" + split(separator: "/").dropLast().joined(separator: "/") }
}
