/// Two comment lines of a file, between which this tool writes.
struct Markers {
  static let commandsInManPage: Markers = Markers(
    start: #".\" From here to the end mark, `make generate` writes the page."#,
    end: #".\" End mark."#)

  static let hostsInManPage: Markers = Markers(
    start: #".\" From here to the end mark, `make generate` writes the lists of PAM services."#,
    end: #".\" End mark."#)

  static let hostsInMarkdown: Markers = Markers(
    start: "<!-- From here to the end mark, `make generate` writes the lists of PAM services. -->",
    end: "<!-- End mark. -->")

  let start: String
  let end: String

  /// Returns `text` after `edit` has changed the lines between the markers.
  func rewriting(_ text: String, with edit: (inout [String]) throws -> Void) throws -> String {
    var lines = text.split(separator: "\n", omittingEmptySubsequences: false).map(String.init)
    guard let startIndex = lines.firstIndex(of: start) else {
      throw GeneratorError.missingMarker(start)
    }
    guard let endIndex = lines[startIndex...].firstIndex(of: end) else {
      throw GeneratorError.missingMarker(end)
    }
    let range = (startIndex + 1)..<endIndex
    var section = Array(lines[range])
    try edit(&section)
    lines.replaceSubrange(range, with: section)
    return lines.lines()
  }
}
