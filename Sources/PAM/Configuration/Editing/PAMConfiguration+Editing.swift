// Edits of the rules in a configuration. They keep each jump in the edited file landing where it did.
extension PAMConfiguration {
  /// Adds rules directly above a rule. A jump that landed on that rule lands on the first of them.
  mutating func insert(_ newRules: [String], above rule: PAMRule, type: String) {
    guard let file = files[rule.path] else { return }
    let lines = newRules.map { FileLine($0.utf8) } + file.content.lines[rule.lines]
    replace(rule, withLines: lines, addedEntries: newRules.count, type: type)
  }

  /// Puts other rules in the place of one. Each of the new `auth` rules must be one entry for a jump.
  mutating func replace(_ rule: PAMRule, with newRules: [String], type: String) {
    let lines = newRules.map { FileLine($0.utf8) }
    let content = Array(lines.joined(separator: [lineFeed]))
    let newCount = PAMRule.all(in: content, path: "").count { $0.applies(to: type) }
    replace(rule, withLines: lines, addedEntries: newCount - entryCount(of: rule, type: type), type: type)
  }

  /// Removes the rules of a file for which `isUnwanted` is true.
  mutating func removeRules(at path: String, where isUnwanted: (PAMRule) -> Bool) {
    var path = path
    while let rule = rules(at: path).last(where: isUnwanted) {
      replace(rule, with: [], type: rule.type)
      path = Self.pathToWrite(for: path)
    }
  }

  /// Stores the new content of a file.
  mutating func write(_ file: FileImage, insteadOf path: String) {
    set(file, at: Self.pathToWrite(for: path))
  }

  /// A vendor's file is never edited. A changed copy in `/etc/pam.d` hides it.
  private static func pathToWrite(for path: String) -> String {
    folders.contains(path.folder) ? localPath(of: path.lastComponent) : path
  }

  private mutating func replace(_ rule: PAMRule, withLines newLines: [FileLine], addedEntries: Int, type: String) {
    guard let file = files[rule.path] else { return }
    var lines = file.content.lines
    lines.replaceSubrange(rule.lines, with: newLines)

    // The edits go upwards, so that the line numbers of the remaining rules stay valid.
    let rulesAbove = rules(at: rule.path).prefix { $0 != rule }.filter { $0.applies(to: type) }
    var entriesBetween = 0
    for earlier in rulesAbove.reversed() {
      let newControl = earlier.control.changingJumps { length in
        length > entriesBetween ? length + addedEntries : length
      }
      if let newControl {
        lines.replaceSubrange(earlier.lines, with: [earlier.line(among: lines, withControl: newControl)])
      }
      entriesBetween += entryCount(of: earlier, type: type)
    }
    write(file.with(lines: lines), insteadOf: rule.path)
  }
}

extension PAMRule {
  /// This rule with another control. Its spacing and its comment are kept where possible.
  fileprivate func line(among fileLines: [FileLine], withControl newControl: String) -> FileLine {
    let ownLine = fileLines[lines.lowerBound]
    if lines.count == 1, let changed = ownLine.replacingFirst(control.text, with: newControl) { return changed }
    return FileLine(text(withControl: newControl).utf8)
  }
}
