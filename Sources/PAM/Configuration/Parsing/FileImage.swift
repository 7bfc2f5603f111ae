/// A file as it was found, or as it is to be written.
package struct FileImage: Equatable, Sendable {
  /// For a symbolic link, the content of the file that it leads to.
  package let content: [UInt8]
  let mode: UInt32
  /// Where it points, if it is a symbolic link.
  let link: String?

  package init(content: [UInt8], mode: UInt32 = 0o644, link: String? = nil) {
    (self.content, self.mode, self.link) = (content, mode, link)
  }

  /// A link becomes a plain file, so that what it led to, which belongs to some package, stays as it is.
  func with(content new: [UInt8]) -> FileImage { new == content ? self : FileImage(content: new, mode: mode) }

  /// This file with one module named in place of another, and every other byte the same.
  func naming(_ new: String, for old: String) -> FileImage {
    var lines = content.lines
    for rule in PAMRule.all(in: content, path: "") where rule.module == old {
      for index in rule.lines {
        let line = lines[index]
        guard let start = line.indices.first(where: { line[$0...].starts(with: old.utf8) }) else { continue }
        lines[index].replaceSubrange(start..<start + old.utf8.count, with: new.utf8)
      }
    }
    return with(lines: lines)
  }

  /// This file without a module's rules. Jumps over them are shortened, so that they land where they did.
  func removing(_ module: String) -> FileImage {
    let rules = PAMRule.all(in: content, path: "")
    var lines = content.lines
    for (index, rule) in rules.enumerated().reversed() {
      let type = rule.kind.lowercased().drop { $0 == "-" }
      let below = rules[(index + 1)...].filter { $0.applies(to: String(type)) }
      if rule.module == module {
        lines.removeSubrange(rule.lines)
      } else if let control = rule.control.changingJumps({ $0 - below.prefix(max($0, 0)).count { $0.module == module } }
      ) {
        let text = [rule.kind, control, ([rule.target] + rule.arguments).joined(separator: " ")].joined(separator: "\t")
        lines.replaceSubrange(rule.lines, with: [ArraySlice(text.utf8)])
      }
    }
    return with(lines: lines)
  }

  private func with(lines: [ArraySlice<UInt8>]) -> FileImage {
    with(content: Array(lines.joined(separator: [UInt8(ascii: "\n")])))
  }
}

/// Files by their absolute paths.
package typealias Files = [String: FileImage]
