/// The lines that make one of the user's files include a file of ours.
///
/// They are a comment, perhaps a section's heading, and the inclusion. The comment is all the record that undo needs.
struct Inclusion {
  typealias Line = ArraySlice<UInt8>

  private static let comment: String = "# Added by `fingerkey ssh setup`; `fingerkey ssh setup --undo` removes it."
  private static let commentInNewFile: String =
    "# Made by `fingerkey ssh setup`; `fingerkey ssh setup --undo` removes it."
  private static let lineFeed: UInt8 = UInt8(ascii: "\n")

  /// The section that the inclusion needs at the end of a file.
  let heading: String
  let line: String
  /// Whether a line, without its indentation and in lower case, begins a section.
  let beginsSection: (String) -> Bool

  /// The last line is empty if the content ends in a line feed.
  static func lines(of content: [UInt8]) -> [Line] {
    content.split(separator: lineFeed, omittingEmptySubsequences: false)
  }

  /// A line without the white space around it, which an editor may have changed.
  static func trimmed(_ line: Line) -> String {
    let words = String(decoding: line, as: UTF8.self).split(whereSeparator: \.isWhitespace)
    return words.joined(separator: " ")
  }

  /// Adds the lines at the end. `content` is nil if the file does not exist.
  func appended(to content: [UInt8]?) -> [UInt8] {
    let lines = Self.lines(of: content ?? [])
    // A file without a final line feed stays so, and removing the lines then gives its bytes back.
    let endsInLineFeed = lines.last?.isEmpty ?? true
    let firstLine = content == nil ? Self.commentInNewFile : Self.comment
    return Self.inserting([firstLine, heading, "\t" + line], at: lines.count - (endsInLineFeed ? 1 : 0), into: lines)
  }

  /// Adds the inclusion to the section that this line is in.
  func inserted(above index: Int, in content: [UInt8]) -> [UInt8] {
    Self.inserting([Self.comment, line], at: index, into: Self.lines(of: content))
  }

  /// Adds the lines as a section of their own, above a line that begins another.
  func insertedAsSection(above index: Int, in content: [UInt8]) -> [UInt8] {
    Self.inserting([Self.comment, heading, "\t" + line], at: index, into: Self.lines(of: content))
  }

  /// Returns the content without our lines, or nil if the file was made for them and has nothing else.
  func removed(from content: [UInt8]) -> [UInt8]? {
    var lines = Self.lines(of: content)
    let isInNewFile = lines.contains { Self.trimmed($0) == Self.commentInNewFile }
    lines.removeAll { Self.trimmed($0) == Self.trimmed(Line(line.utf8)) }

    while let index = lines.firstIndex(where: Self.isOurComment) {
      lines.remove(at: index)
      // Settings that were added below our heading still need it.
      if index < lines.count, Self.trimmed(lines[index]) == heading, isEmptySection(at: index, in: lines) {
        lines.remove(at: index)
      }
    }
    let remaining = Array(lines.joined(separator: [Self.lineFeed]))
    return remaining.isEmpty && isInNewFile ? nil : remaining
  }

  private func isEmptySection(at index: Int, in lines: [Line]) -> Bool {
    let later = lines[(index + 1)...].map(Self.trimmed)
    guard let next = later.first(where: { !$0.isEmpty && !$0.hasPrefix("#") }) else { return true }
    return beginsSection(next.lowercased())
  }

  private static func isOurComment(_ line: Line) -> Bool {
    [comment, commentInNewFile].contains(trimmed(line))
  }

  private static func inserting(_ newLines: [String], at index: Int, into lines: [Line]) -> [UInt8] {
    var result = lines
    result.insert(contentsOf: newLines.map { Line($0.utf8) }, at: index)
    return Array(result.joined(separator: [lineFeed]))
  }
}
