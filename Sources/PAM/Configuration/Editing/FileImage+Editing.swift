// Edits of a file's lines. Each returns a changed copy, and writes nothing.
extension FileImage {
  /// Returns this file with one module named instead of another. Every other byte stays the same.
  func naming(_ newModule: String, for oldModule: String) -> FileImage {
    naming(newModule, in: PAMRule.all(in: content, path: "").filter { $0.module == oldModule })
  }

  /// Returns this file with another module in some of its rules.
  func naming(_ newModule: String, in rules: [PAMRule]) -> FileImage {
    var lines = content.lines
    for rule in rules {
      for index in rule.lines {
        lines[index] = lines[index].replacingFirst(rule.target, with: newModule) ?? lines[index]
      }
    }
    return with(lines: lines)
  }

  /// Returns this file without an earlier change, and with the edits that have been made since.
  ///
  /// - Returns: Nil if a line that the change added has been edited or removed.
  func reverting(changeFrom before: [UInt8], to after: [UInt8]) -> FileImage? {
    var lines = content.lines
    let currentIndices = LineHunk.newIndices(ofLines: after.lines, in: lines)
    // The hunks are reverted from the bottom to the top, so that the indices of the remaining ones stay valid.
    for hunk in LineHunk.all(from: before.lines, to: after.lines).reversed() {
      let addedIndices = hunk.added.compactMap { currentIndices[$0] }
      guard addedIndices.count == hunk.added.count else { return nil }
      guard let position = addedIndices.first ?? currentIndices[hunk.added.upperBound] else { return nil }
      for index in addedIndices.reversed() {
        lines.remove(at: index)
      }
      lines.insert(contentsOf: before.lines[hunk.removed], at: position)
    }
    return with(lines: lines)
  }

  func with(lines: [FileLine]) -> FileImage {
    let joined = lines.joined(separator: [lineFeed])
    return with(content: Array(joined))
  }
}

extension FileLine {
  /// Returns nil if this line does not contain `text`.
  func replacingFirst(_ text: String, with newText: String) -> FileLine? {
    guard let start = firstIndex(ofText: text) else { return nil }
    let end = start + text.utf8.count
    var edited = self
    edited.replaceSubrange(start..<end, with: newText.utf8)
    return edited
  }

  func firstIndex(ofText text: String) -> Int? {
    let bytes = Array(text.utf8)
    return indices.first { self[$0] == bytes.first && self[$0...].starts(with: bytes) }
  }
}
