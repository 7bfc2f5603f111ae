extension String {
  /// Whether this names one entry of a directory, and cannot lead out of it.
  package var isPathComponent: Bool {
    !["", ".", ".."].contains(self) && !utf8.contains { $0 == 0 || $0 == UInt8(ascii: "/") }
  }

  /// Whether `part` occurs in this text, in any letter case.
  package func containsIgnoringCase(_ part: String) -> Bool {
    let (text, part) = (Array(lowercased().utf8), Array(part.lowercased().utf8))
    return (0...text.count).contains { text[$0...].starts(with: part) }
  }

  /// The candidate that the fewest edits turn this text into, for "did you mean".
  package func nearest(in candidates: [String]) -> String? {
    let typed = Array(lowercased().utf8.prefix(64))
    return candidates.map { ($0, editDistance(typed, Array($0.utf8))) }.min { $0.1 < $1.1 }?.0
  }
}

private func editDistance(_ one: [UInt8], _ other: [UInt8]) -> Int {
  var row = Array(0...other.count)
  for (line, letter) in one.enumerated() {
    var next = [line + 1]
    for (column, otherLetter) in other.enumerated() {
      next.append(min(row[column] + (letter == otherLetter ? 0 : 1), row[column + 1] + 1, next[column] + 1))
    }
    row = next
  }
  return row[other.count]
}
