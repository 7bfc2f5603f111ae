extension String {
  /// Whether this names one entry of a directory, and cannot lead out of it.
  package var isPathComponent: Bool {
    if isEmpty { return false }
    if self == "." { return false }
    if self == ".." { return false }
    // The kernel looks at bytes. A search by character would miss a slash that has a combining mark after it.
    if utf8.contains(UInt8(ascii: "/")) { return false }
    // C would end the name at this byte.
    if utf8.contains(0) { return false }
    return true
  }
}
