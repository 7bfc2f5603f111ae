extension String {
  /// `nearest` compares only this many bytes, so that a long input cannot make it slow.
  private static let comparedByteCount: Int = 64

  /// Whether `part` occurs in this text, in any letter case.
  package func containsIgnoringCase(_ part: String) -> Bool {
    let text = Array(lowercased().utf8)
    let wanted = Array(part.lowercased().utf8)
    return (0...text.count).contains { start in
      text[start...].starts(with: wanted)
    }
  }

  /// Finds the candidate that is most like this text, to suggest it after a typing mistake.
  ///
  /// - Returns: The first of the candidates that need the fewest edits, or nil if there are no candidates.
  package func nearest(in candidates: [String]) -> String? {
    let typed = Array(lowercased().utf8.prefix(Self.comparedByteCount))
    var nearest: String?
    var fewestEdits = Int.max
    for candidate in candidates {
      let edits = editDistance(from: typed, to: Array(candidate.lowercased().utf8))
      if edits < fewestEdits {
        nearest = candidate
        fewestEdits = edits
      }
    }
    return nearest
  }

  /// Finds the candidate of which this text is a part or a misspelling, in any letter case.
  ///
  /// Unlike `nearest`, it finds none that is merely the least different. It compares whole texts, so limit their size.
  package func closeMatch(in candidates: [String]) -> String? {
    let typed = Array(lowercased().utf8)
    let allowedEdits = Swift.max(Swift.min(2, typed.count / 2), typed.count / 6)
    var closest: String?
    var fewestEdits = Int.max
    for candidate in candidates {
      let edits = editDistance(from: typed, to: Array(candidate.lowercased().utf8))
      let isClose = edits <= allowedEdits || candidate.containsIgnoringCase(self)
      if isClose, edits < fewestEdits {
        closest = candidate
        fewestEdits = edits
      }
    }
    return closest
  }
}

/// Counts the insertions, deletions and replacements that turn `source` into `target` (the Levenshtein distance).
private func editDistance(from source: [UInt8], to target: [UInt8]) -> Int {
  // Entry `n` of a row is the distance from the part of `source` read so far to the first `n` bytes of `target`.
  var previousRow = Array(0...target.count)
  for (rowIndex, sourceByte) in source.enumerated() {
    var row = [rowIndex + 1]
    for (column, targetByte) in target.enumerated() {
      var byReplacing = previousRow[column]
      if sourceByte != targetByte {
        byReplacing += 1
      }
      let byDeleting = previousRow[column + 1] + 1
      let byInserting = row[column] + 1
      row.append(min(byReplacing, byDeleting, byInserting))
    }
    previousRow = row
  }
  return previousRow[target.count]
}
