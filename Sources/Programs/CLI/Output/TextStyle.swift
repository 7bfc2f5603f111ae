import FingerKeySystem

/// Emphasis on a terminal. It never carries meaning by itself. The raw value is the SGR code of ECMA-48.
enum TextStyle: String {
  case bold = "1"
  case success = "32"
  case warning = "33"
  case failure = "31"

  private static let reset: String = "\u{1B}[0m"

  /// Returns `text` with this style, or unchanged if `descriptor` or the user does not want styles.
  func apply(to text: String, on descriptor: Descriptor) -> String {
    guard descriptor.supportsEscapes else { return text }
    if environmentVariable("NO_COLOR") != nil { return text }
    let start = "\u{1B}[\(rawValue)m"
    return start + text + Self.reset
  }
}
