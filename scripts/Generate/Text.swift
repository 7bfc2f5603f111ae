extension String {
  /// This text as one word for bash, zsh and fish.
  var shellQuoted: String {
    let escaped = replacing("'", with: #"'\''"#)
    return "'\(escaped)'"
  }
}

extension [String] {
  var spaced: String { joined(separator: " ") }

  /// The elements as lines, with no newline after the last one.
  func lines(indent: Int = 0) -> String {
    let margin = String(repeating: " ", count: indent)
    return map { margin + $0 }.joined(separator: "\n")
  }
}
