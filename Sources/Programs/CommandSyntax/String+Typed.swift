import FingerKeyCore
import FingerKeyMessages

// Helpers for error messages about what the user typed.

extension String {
  private static let longestQuotation: Int = 40

  /// This text in double quotes, shortened and safe to print.
  package var quoted: String {
    let start = unicodeScalars.prefix(Self.longestQuotation)
    var shown = String(UnicodeScalarView(start)).printable
    if unicodeScalars.count > Self.longestQuotation {
      shown += "..."
    }
    return "\"\(shown)\""
  }

  /// The name that the user most probably meant by this text.
  ///
  /// Names that contain the text come first, because an abbreviation can be many edits away from its full name.
  package func suggestion(from names: [String]) -> String {
    let longerNames = names.filter { $0.containsIgnoringCase(self) }
    let candidates = longerNames.isEmpty ? names : longerNames
    return nearest(in: candidates) ?? ""
  }
}
