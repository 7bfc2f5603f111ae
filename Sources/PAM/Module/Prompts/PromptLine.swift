/// The password prompt on the terminal, with messages above it.
struct PromptLine {
  private(set) var isDrawn: Bool = false
  private let prompt: Bytes
  private let terminal: ControllingTerminal

  init(_ prompt: Bytes, on terminal: ControllingTerminal) {
    self.prompt = prompt
    self.terminal = terminal
  }

  /// Writes the prompt, unless it is there already.
  mutating func draw() {
    if isDrawn { return }
    terminal.write(prompt)
    isDrawn = true
  }

  /// Writes a line where the prompt was, and the prompt below it.
  ///
  /// - Returns: False if the terminal did not take the text.
  @discardableResult
  mutating func showAbove(_ text: Bytes) -> Bool {
    var output: Bytes = []
    if isDrawn {
      // Spaces erase on every kind of terminal.
      output += "\r".utf8
      output += Bytes(repeating: UInt8(ascii: " "), count: prompt.count)
      output += "\r".utf8
    }
    output += text
    output += "\r\n".utf8
    output += prompt
    isDrawn = true
    return terminal.write(output)
  }

  /// Moves to the next line, because the terminal does not echo the user's Enter.
  func finish() {
    if isDrawn { terminal.show(line: []) }
  }
}
