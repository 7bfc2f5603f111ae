/// Writes the data types of RFC 4251, section 5.
package struct SSHWriter: Sendable {
  package private(set) var bytes: [UInt8] = []

  package init() {}

  package mutating func write(byte: UInt8) {
    bytes.append(byte)
  }

  package mutating func write(uint32 number: UInt32) {
    for shift in [24, 16, 8, 0] {
      bytes.append(UInt8(truncatingIfNeeded: number >> shift))
    }
  }

  package mutating func write(string: some Collection<UInt8>) {
    write(uint32: UInt32(clamping: string.count))
    bytes += string
  }

  package mutating func write(text: String) {
    write(string: text.utf8)
  }

  /// Writes a number that is not negative, from its big-endian digits.
  package mutating func write(mpint digits: some Collection<UInt8>) {
    let significant = digits.drop { $0 == 0 }
    // A set top bit would make the number negative.
    let needsZero = significant.first ?? 0 >= 0x80
    write(string: (needsZero ? [0] : []) + significant)
  }
}
