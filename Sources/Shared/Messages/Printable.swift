extension String {
  /// This text with every character replaced that could control a terminal, forge a log line or reorder a sentence.
  package var printable: String {
    guard containsControlCharacter else { return self }
    let scalars = unicodeScalars.map { $0.isControl ? "\u{FFFD}" : $0 }
    return String(UnicodeScalarView(scalars))
  }

  package var containsControlCharacter: Bool { unicodeScalars.contains(where: \.isControl) }
}

extension Unicode.Scalar {
  fileprivate var isControl: Bool {
    switch value {
    case 0..<0x20, 0x7F...0x9F: true  // C0 and C1
    case 0x2028...0x202E, 0x2066...0x2069, 0x061C, 0x200E, 0x200F: true  // Line breaks and writing direction
    case 0xFDD0...0xFDEF: true  // Non-characters, which sd-bus refuses to send
    default: value & 0xFFFE == 0xFFFE  // The last two code points of each plane are non-characters too.
    }
  }
}
