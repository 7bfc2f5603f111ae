import FingerKeyJSON
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// Writes results to standard output, as text or as JSON, and everything else to standard error.
///
/// A `String` is printed as it is, so text from outside this program must be made `printable` first.
struct Console: Sendable {
  /// One row of a table, in both forms.
  struct ResultRow {
    let cells: [String]
    let json: JSON
  }

  let isJSON: Bool

  // MARK: Standard output

  /// Writes the result of a command. It throws `QuietExit` if nobody reads standard output any more.
  func result(_ text: String, _ json: JSON) throws {
    try writeOutput([isJSON ? json.text : text])
  }

  func result(_ message: Message, _ json: JSON) throws {
    try result(message.text, json)
  }

  func result(lines: [String], _ json: JSON) throws {
    try result(lines.joined(separator: "\n"), json)
  }

  /// Writes a table, or one JSON object for each row. In place of an empty table it shows `emptyNote`.
  func table(headings: [Message], rows: [ResultRow], ifEmpty emptyNote: Message) throws {
    if isJSON {
      try writeOutput(rows.map(\.json.text))
      return
    }
    if rows.isEmpty {
      note(emptyNote)
      return
    }
    let headingCells = headings.map(\.text)
    var lines = Layout.columns([headingCells] + rows.map(\.cells))
    lines[0] = TextStyle.bold.apply(to: lines[0], on: .output)
    try writeOutput(lines)
  }

  /// Reports a failure as JSON if that is wanted and can be written, and otherwise on standard error.
  func report(_ failure: CommandFailure) {
    if isJSON {
      let json: JSON = ["reason": failure.reason, "message": failure.message]
      do {
        try writeOutput([json.text])
        return
      } catch {
        // Standard error may still work.
      }
    }
    let programName = TextStyle.failure.apply(to: "fingerkey:", on: .error)
    note(programName + " " + failure.message)
  }

  private func writeOutput(_ lines: [String]) throws {
    do {
      try Descriptor.output.write(lines: lines)
    } catch {
      if error.code == EPIPE { throw QuietExit(code: 0) }
      throw CommandFailure(CommandMessage.resultNotWritten(error: error.description))
    }
  }

  // MARK: Standard error

  /// Shows progress, or advice that is not part of the result.
  func note(_ text: String) {
    try? Descriptor.error.write(lines: [text])
  }

  func note(_ message: Message) {
    note(message.text)
  }

  func warn(_ text: String) {
    note(TextStyle.warning.apply(to: text, on: .error))
  }

  func suggest(_ step: NextStep) {
    note(StatusMessage.nextLabel.text + " " + step.text)
  }

  /// Starts a new line after the `^C` that the terminal has echoed.
  func endEchoedLine() {
    if Descriptor.error.isTerminal {
      note("")
    }
  }
}
