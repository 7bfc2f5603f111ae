import FingerKeyCore

/// Reads a .env file. Values are bytes, and nothing in them is expanded.
package struct EnvFile {
  /// Why a file cannot be used. It holds none of the file's text.
  package enum Fault: Error, Equatable, Sendable {
    case isUTF16
    case nulByte(line: Int)
    case badName(line: Int)
    case noEqualsSign(line: Int)
    case unclosedQuote(line: Int)
    /// `line` is where the quote opens.
    case textAfterQuote(line: Int)
  }

  private static let utf8Mark: [UInt8] = [0xEF, 0xBB, 0xBF]
  private static let utf16Marks: [[UInt8]] = [[0xFF, 0xFE], [0xFE, 0xFF]]
  private static let exportWord: Secret = Secret("export")
  private static let equalsSign: Secret = Secret("=")

  /// The file without a byte order mark, and with a line feed at the end of every line.
  private let text: Secret
  private var position: Int = 0

  /// Returns `NAME=value` for each assignment, in the file's order. A name may occur more than once.
  package static func assignments(in file: Secret) throws(Fault) -> [Secret] {
    if utf16Marks.contains(where: file.starts(with:)) { throw .isUTF16 }
    var reader = EnvFile(text: normalized(file))
    try reader.requireNoNulByte()

    var assignments: [Secret] = []
    while reader.next != nil {
      if reader.skipEmptyRestOfLine() { continue }
      assignments.append(try reader.readAssignment())
    }
    return assignments
  }

  private static func normalized(_ file: Secret) -> Secret {
    let start = file.starts(with: utf8Mark) ? utf8Mark.count : 0
    return Secret(limit: file.count + 1) { append in
      for index in start..<file.count {
        guard let byte = file.byte(at: index) else { break }
        if byte != ASCII.carriageReturn {
          append(byte)
        } else if file.byte(at: index + 1) != ASCII.lineFeed {
          append(ASCII.lineFeed)
        }
      }
      append(ASCII.lineFeed)
    }
  }

  private func requireNoNulByte() throws(Fault) {
    guard let index = text.withBytes({ $0.firstIndex(of: ASCII.nul) }) else { return }
    throw .nulByte(line: line(at: index))
  }

  // MARK: One assignment

  private mutating func readAssignment() throws(Fault) -> Secret {
    let name = try readName()
    skip(while: ASCII.isBlank)
    let value: Secret
    if let quote = next.flatMap(EnvFileQuote.init) {
      value = try readValue(in: quote)
    } else {
      value = readUnquotedValue()
    }
    return Secret(joining: [name, Self.equalsSign, value])
  }

  /// Reads up to and including the equals sign.
  private mutating func readName() throws(Fault) -> Secret {
    var name = readWord()
    if name == Self.exportWord, next != ASCII.equals {
      name = readWord()
    }
    if next == ASCII.equals, !name.isEmpty {
      position += 1
      return name
    }
    skip { $0 != ASCII.equals && $0 != ASCII.lineFeed }
    if next == ASCII.equals { throw .badName(line: line(at: position)) }
    throw .noEqualsSign(line: line(at: position))
  }

  /// Reads the characters of a name, and skips the blanks after them.
  private mutating func readWord() -> Secret {
    let start = position
    skip { ASCII.isLetterOrDigit($0) || "_.-".utf8.contains($0) }
    let word = text.part(start..<position)
    skip(while: ASCII.isBlank)
    return word
  }

  private mutating func readUnquotedValue() -> Secret {
    let start = position
    var end = position
    while let byte = next, byte != ASCII.lineFeed {
      // A password or a URL may contain `#`, so only one after a blank starts a comment.
      if byte == ASCII.numberSign, followsBlank { break }
      position += 1
      if !ASCII.isBlank(byte) {
        end = position
      }
    }
    return text.part(start..<end)
  }

  private mutating func readValue(in quote: EnvFileQuote) throws(Fault) -> Secret {
    let opening = position
    position += 1
    while next != quote.mark {
      if next == nil { throw .unclosedQuote(line: line(at: opening)) }
      let isEscape = quote.escapedByte(in: text, at: position) != nil
      position += isEscape ? EnvFileQuote.escapeLength : 1
    }
    let value = quote.unescape(text.part(opening + 1..<position))
    position += 1
    guard skipEmptyRestOfLine() else { throw .textAfterQuote(line: line(at: opening)) }
    return value
  }

  // MARK: Moving through the text

  private var next: UInt8? { text.byte(at: position) }

  private var followsBlank: Bool {
    guard let previous = text.byte(at: position - 1) else { return false }
    return ASCII.isBlank(previous)
  }

  private mutating func skip(while isSkipped: (UInt8) -> Bool) {
    while let byte = next, isSkipped(byte) {
      position += 1
    }
  }

  /// Skips blanks and a comment. If the line ends there, this moves to the next one and returns true.
  private mutating func skipEmptyRestOfLine() -> Bool {
    skip(while: ASCII.isBlank)
    if next == ASCII.numberSign {
      skip { $0 != ASCII.lineFeed }
    }
    guard next == ASCII.lineFeed else { return false }
    position += 1
    return true
  }

  private func line(at index: Int) -> Int {
    let earlierLines = text.withBytes { $0.prefix(index).count { $0 == ASCII.lineFeed } }
    return earlierLines + 1
  }
}
