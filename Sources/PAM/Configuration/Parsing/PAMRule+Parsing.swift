private let backslash: UInt8 = UInt8(ascii: "\\")
private let space: UInt8 = UInt8(ascii: " ")

extension PAMRule {
  /// Reads the rules of a PAM file. A line with too few words becomes a rule that fails, as in libpam.
  static func all(in content: [UInt8], path: String) -> [PAMRule] {
    var rules: [PAMRule] = []
    var pendingText = ""
    var firstIndex = 0

    for (index, line) in content.lines.enumerated() {
      let code = line.prefix { $0 != commentSign }
      let lastVisible = code.lastIndex { $0 > space }
      guard let lastVisible else { continue }
      if pendingText.isEmpty { firstIndex = index }

      // A backslash at the end continues the rule on the next line, unless a comment follows it.
      let hasComment = code.count < line.count
      if code[lastVisible] == backslash, !hasComment {
        pendingText += String(lossy: code[..<lastVisible]) + " "
        continue
      }

      pendingText += String(lossy: code[...lastVisible]) + " "
      if let rule = parse(pendingText, path: path, lines: firstIndex...index) {
        rules.append(rule)
      }
      pendingText = ""
    }
    return rules
  }

  private static func parse(_ text: String, path: String, lines: ClosedRange<Int>) -> PAMRule? {
    var rest = words(in: text)[...]
    guard let typeWord = rest.popFirst() else { return nil }

    // `@include` has no control of its own.
    var control = "include"
    if typeWord.lowercased() != includeAll {
      control = rest.popFirst() ?? ""
    }

    let target = rest.popFirst() ?? ""
    return PAMRule(
      path: path,
      lines: lines,
      typeWord: typeWord,
      control: PAMControl(control),
      target: target,
      arguments: Array(rest))
  }

  /// Splits a rule at white space. Text in brackets stays one word.
  private static func words(in text: String) -> [String] {
    var words: [String] = []
    for piece in text.split(whereSeparator: \.isWhitespace) {
      if let last = words.last, hasOpenBracket(last) {
        words[words.count - 1] += " " + piece
      } else {
        words.append(String(piece))
      }
    }
    return words
  }

  private static func hasOpenBracket(_ word: String) -> Bool {
    word.hasPrefix("[") && !word.contains("]")
  }
}
