extension String {
  /// This text with every character replaced that could control a terminal, forge a log line or reorder a sentence.
  package var printable: String {
    guard containsControlCharacter else { return self }
    let replacementCharacter: Unicode.Scalar = "\u{FFFD}"
    var result = UnicodeScalarView()
    for scalar in unicodeScalars {
      result.append(scalar.isControl ? replacementCharacter : scalar)
    }
    return String(result)
  }

  /// Whether `printable` would replace any character of this text.
  package var containsControlCharacter: Bool {
    unicodeScalars.contains(where: \.isControl)
  }
}

extension Unicode.Scalar {
  fileprivate var isControl: Bool {
    switch value {
    case 0x00...0x1F: true  // The C0 controls, such as the line feed and escape
    case 0x7F...0x9F: true  // Delete and the C1 controls
    case 0x2028, 0x2029: true  // The line separator and the paragraph separator
    case 0x061C, 0x200E, 0x200F: true  // Marks of writing direction
    case 0x202A...0x202E: true  // Embeddings and overrides of writing direction
    case 0x2066...0x2069: true  // Isolates of writing direction
    default: isNonCharacter
    }
  }

  /// Whether this code point is reserved and never appears in text. sd-bus refuses to send one.
  private var isNonCharacter: Bool {
    let reservedBlock: ClosedRange<UInt32> = 0xFDD0...0xFDEF
    if reservedBlock.contains(value) { return true }
    // The last two code points of each plane are reserved too.
    let endOfPlane: UInt32 = 0xFFFE
    return value & endOfPlane == endOfPlane
  }
}
