extension String {
  /// This text in a form that a notification daemon does not read as markup.
  package var escapedForMarkup: String {
    unicodeScalars.map(Self.escape).joined()
  }

  private static func escape(_ scalar: Unicode.Scalar) -> String {
    switch scalar {
    case "&": "&amp;"
    case "<": "&lt;"
    case ">": "&gt;"
    default: String(scalar)
    }
  }
}
