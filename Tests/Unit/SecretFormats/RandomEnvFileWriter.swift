import Glibc

/// Writes random variables as .env files in random styles. The same seed gives the same files.
struct RandomEnvFileWriter {
  private static let blanks: [String] = ["", "", " ", " \t"]
  private static let plainPieces: [String] = [
    "a", "n", "0", "=", "$B", "${B}", "`", "é", "鍵", "a#", "a b", "a'", "a\"",
  ]
  private static let quotedPieces: [String] = plainPieces + [" ", "\t", " #", "\n", "\nB=", "'", "\""]

  private var state: UInt32

  init(seed: UInt32) {
    state = seed
  }

  /// A file, and the `NAME=value` of each of its variables.
  mutating func nextFile() -> (file: String, assignments: [String]) {
    var lines: [String] = []
    var assignments: [String] = []
    for number in 0..<pick(Array(1...6)) {
      let name = pick(["KEY_", "export", "a.b-"]) + String(number)
      let (value, written) = nextValue()
      let parts = [
        pick(Self.blanks), pick(["", "export ", "export\t "]), name, pick(Self.blanks), "=", pick(Self.blanks),
        written, pick(Self.blanks), pick(["", " # it's a=\"comment"]),
      ]
      lines += pick([[], [""], ["  # A='1"]]) + [parts.joined()]
      assignments.append("\(name)=\(value)")
    }
    let lineEnd = pick(["\n", "\r\n", "\r"])
    let text = pick(["", "\u{FEFF}"]) + lines.joined(separator: "\n") + pick(["", "\n"])
    return (replacing(["\n": lineEnd], in: text), assignments)
  }

  private mutating func nextValue() -> (value: String, written: String) {
    switch pick(["", "'", "\""]) {
    case "'":
      let value = text(from: Self.quotedPieces + ["\\n"])
      return (value, "'" + replacing(["'": "\\'"], in: value) + "'")
    case "\"":
      let value = text(from: Self.quotedPieces + ["\\", "\r"])
      var escapes: [Unicode.Scalar: String] = ["\"": "\\\"", "\\": "\\\\", "\r": "\\r"]
      escapes["\n"] = pick([nil, "\\n"])
      escapes["\t"] = pick([nil, "\\t"])
      escapes["$"] = pick([nil, "\\$"])
      return (value, "\"" + replacing(escapes, in: value) + "\"")
    default:
      let value = text(from: Self.plainPieces + ["\\"])
      return (value, value)
    }
  }

  private mutating func text(from pieces: [String]) -> String {
    (0..<pick(Array(0...8))).map { _ in pick(pieces) }.joined()
  }

  private func replacing(_ replacements: [Unicode.Scalar: String], in text: String) -> String {
    text.unicodeScalars.map { replacements[$0] ?? String($0) }.joined()
  }

  private mutating func pick<Choice>(_ choices: [Choice]) -> Choice {
    choices[Int(rand_r(&state)) % choices.count]
  }
}
