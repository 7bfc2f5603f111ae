import FingerKeyMessages

/// What a change does to one file, in a form to show.
package struct FilePreview: Sendable {
  package let path: String
  /// The removed lines, marked `-`, and the added lines, marked `+`, in the order of the file. They are safe to print.
  package let lines: [String]

  static func differingLines(from old: [UInt8], to new: [UInt8]) -> [String] {
    let oldLines = old.lines
    let newLines = new.lines

    var removed: Set<Int> = []
    var added: Set<Int> = []
    for edit in newLines.difference(from: oldLines) {
      switch edit {
      case .remove(let index, _, _): removed.insert(index)
      case .insert(let index, _, _): added.insert(index)
      }
    }

    var marked: [String] = []
    var oldIndex = 0
    var newIndex = 0
    while oldIndex < oldLines.count || newIndex < newLines.count {
      if removed.contains(oldIndex) {
        marked.append("- " + displayText(of: oldLines[oldIndex]))
        oldIndex += 1
      } else if added.contains(newIndex) {
        marked.append("+ " + displayText(of: newLines[newIndex]))
        newIndex += 1
      } else {
        oldIndex += 1
        newIndex += 1
      }
    }
    return marked
  }

  /// The line with single spaces between its words, and without control characters.
  private static func displayText(of line: FileLine) -> String {
    let words = String(lossy: line).split(whereSeparator: \.isWhitespace)
    return words.joined(separator: " ").printable
  }
}
