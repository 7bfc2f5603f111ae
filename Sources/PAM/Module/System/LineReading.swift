import CFingerKeyPAMModule

/// Why `readAvailable(from:into:)` stopped reading.
enum LineReadResult {
  case endOfLine
  /// Nothing more has arrived yet.
  case nothingMore
  /// The user pressed Ctrl-D, or the other end is gone.
  case endOfInput
}

/// Reads up to the end of a line, without waiting.
///
/// It reads one byte at a time, so that the input after the line is left for the command.
func readAvailable(from descriptor: Int32, into line: TypedLine) -> LineReadResult {
  var byte: UInt8 = 0
  defer { explicit_bzero(&byte, 1) }
  while isReadable(descriptor) {
    let count = read(descriptor, &byte, 1)
    if count == 0 { return .endOfInput }
    if count < 0 {
      if lastErrorIsTemporary { return .nothingMore }
      return .endOfInput
    }
    let endsLine = line.add(byte)
    if endsLine { return .endOfLine }
  }
  return .nothingMore
}

/// Whether a read would return at once, with input or with the end of it.
func isReadable(_ descriptor: Int32) -> Bool {
  var entry = pollfd(descriptor, for: POLLIN)
  return poll(&entry, 1, 0) > 0
}
