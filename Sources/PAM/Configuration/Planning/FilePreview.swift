import FingerKeyMessages

/// What a change does to one file, in a form to show.
package struct FilePreview: Equatable, Sendable {
  package let path: String
  /// The removed lines, marked `-`, and the added lines, marked `+`, in the order of the file. They are safe to print.
  package let lines: [String]

  /// The path, and the lines indented below it.
  package var text: [String] {
    [path.printable] + lines.map { "  " + $0 }
  }

  static func differingLines(from old: [UInt8], to new: [UInt8]) -> [String] {
    let oldLines = old.lines
    let newLines = new.lines

    var marked: [String] = []
    for hunk in LineHunk.all(from: oldLines, to: newLines) {
      marked += oldLines[hunk.removed].map { "- " + displayText(of: $0) }
      marked += newLines[hunk.added].map { "+ " + displayText(of: $0) }
    }
    return marked
  }

  /// The line with single spaces between its words, and without control characters.
  private static func displayText(of line: FileLine) -> String {
    let words = String(lossy: line).split(whereSeparator: \.isWhitespace)
    return words.joined(separator: " ").printable
  }
}
