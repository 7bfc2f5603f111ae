// Edits of a PAM file. Each returns a changed copy, and writes nothing.
extension FileImage {
  /// Returns this file with one module named instead of another. Every other byte stays the same.
  func naming(_ newModule: String, for oldModule: String) -> FileImage {
    var lines = content.lines
    for rule in rules where rule.module == oldModule {
      for index in rule.lines {
        guard let range = Self.firstRange(of: oldModule, in: lines[index]) else { continue }
        lines[index].replaceSubrange(range, with: newModule.utf8)
      }
    }
    return with(lines: lines)
  }

  /// Returns this file without a module's rules. Jumps over them are shortened, so that they land where they did.
  func removing(_ module: String) -> FileImage {
    let rules = rules
    var lines = content.lines
    // The edits go from the bottom to the top, so that the line numbers of the remaining rules stay valid.
    for (index, rule) in rules.enumerated().reversed() {
      if rule.module == module {
        lines.removeSubrange(rule.lines)
        continue
      }
      let rulesBelow = rules[(index + 1)...]
      if let line = rule.shorteningJumps(over: module, in: rulesBelow) {
        lines.replaceSubrange(rule.lines, with: [line])
      }
    }
    return with(lines: lines)
  }

  private var rules: [PAMRule] {
    PAMRule.all(in: content, path: "")
  }

  private func with(lines: [FileLine]) -> FileImage {
    let joined = lines.joined(separator: [lineFeed])
    return with(content: Array(joined))
  }

  private static func firstRange(of text: String, in line: FileLine) -> Range<Int>? {
    for start in line.indices where line[start...].starts(with: text.utf8) {
      let end = start + text.utf8.count
      return start..<end
    }
    return nil
  }
}

extension PAMRule {
  /// Returns the line that this rule needs once `module` is removed below it, or nil if no jump changes.
  fileprivate func shorteningJumps(
    over module: String,
    in rulesBelow: ArraySlice<PAMRule>
  ) -> FileLine? {
    let type = String(typeWord.lowercased().drop { $0 == "-" })
    let sameStack = rulesBelow.filter { $0.applies(to: type) }

    let newControl = control.changingJumps { length in
      let skipped = sameStack.prefix(max(length, 0))
      let removedCount = skipped.count { $0.module == module }
      return length - removedCount
    }
    guard let newControl else { return nil }

    let moduleWords = [target] + arguments
    let columns = [typeWord, newControl, moduleWords.joined(separator: " ")]
    let text = columns.joined(separator: "\t")
    return FileLine(text.utf8)
  }
}
