import FingerKeyMessages

/// Prepares others' text for a sentence in a prompt.
enum PromptText {
  /// A name is shown up to this many bytes, so that it cannot push the rest of the prompt out of sight.
  private static let longestShownName: Int = 64

  /// A file's name can be a whole sentence.
  static func programName(_ name: String) -> String {
    let isOneShortWord = name.utf8.count <= longestShownName && !name.contains(where: \.isWhitespace)
    return isOneShortWord ? name : quoted(name)
  }

  /// Someone else's text, which must not pass for a part of our sentence.
  static func quoted(_ text: String) -> String {
    let shown = String(decoding: text.utf8.prefix(longestShownName), as: UTF8.self).printable
    let ellipsis = text.utf8.count > longestShownName ? "…" : ""
    return (shown + ellipsis).debugDescription
  }
}
