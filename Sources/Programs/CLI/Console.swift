import FingerKeyCore
import FingerKeyJSON
import Glibc

/// Results go to standard output, as text or as JSON. Everything else goes to standard error.
///
/// It prints what it is given: others' text must be made `printable` first.
struct Console: Sendable {
  let isJSON: Bool

  /// The outcome of a command. It throws `QuietExit` once nobody reads standard output any more.
  func result(_ text: String, _ json: JSON) throws { try emit([isJSON ? json.text : text]) }

  /// A table, or an object for each row. With no rows there is only the note `ifEmpty`.
  func table(_ headings: [String], _ rows: [(cells: [String], json: JSON)], ifEmpty: String) throws {
    if isJSON { return try emit(rows.map(\.json.text)) }
    guard !rows.isEmpty else { return note(ifEmpty) }
    let lines = Layout.columns([headings] + rows.map(\.cells))
    try emit(lines.prefix(1).map { Style.bold.apply(to: $0, on: .output) } + lines.dropFirst())
  }

  /// Progress, or advice that is no part of the result.
  func note(_ text: String) { try? Descriptor.error.write(text + "\n") }

  func report(_ failure: Failure) {
    let json: JSON = ["reason": failure.reason, "message": failure.message]
    if isJSON, (try? emit([json.text])) != nil { return }
    note(Style.bad.apply(to: "fingerkey:", on: .error) + " " + failure.message)
  }

  /// Moves past the `^C` that the terminal has echoed.
  func endEchoedLine() { if Descriptor.error.isTerminal { note("") } }

  private func emit(_ lines: [String]) throws {
    do { try Descriptor.output.write(lines.map { $0 + "\n" }.joined()) } catch {
      if error.code == EPIPE { throw QuietExit(code: 0) }
      throw Failure("The result could not be written (\(error)); check where standard output goes.")
    }
  }
}

/// Emphasis, which never carries meaning by itself.
enum Style: String {
  case bold = "1"
  case good = "32"
  case warning = "33"
  case bad = "31"

  func apply(to text: String, on descriptor: Descriptor) -> String {
    let isWanted = descriptor.takesEscapes && environment("NO_COLOR") == nil
    return isWanted ? "\u{1B}[\(rawValue)m\(text)\u{1B}[0m" : text
  }
}
