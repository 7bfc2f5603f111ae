/// Reads the data types of RFC 4251, section 5.
package struct SSHReader: Sendable {
  /// The data ends too early, goes on too long, or has a value that is not allowed.
  package struct Malformed: Error {
    package init() {}
  }

  private var rest: ArraySlice<UInt8>

  package init(_ bytes: [UInt8]) {
    rest = bytes[...]
  }

  package var isAtEnd: Bool { rest.isEmpty }

  package mutating func readBytes(count: Int) throws(Malformed) -> [UInt8] {
    guard count <= rest.count else { throw Malformed() }
    let bytes = rest.prefix(count)
    rest = rest.dropFirst(count)
    return Array(bytes)
  }

  package mutating func readByte() throws(Malformed) -> UInt8 {
    guard let byte = rest.popFirst() else { throw Malformed() }
    return byte
  }

  package mutating func readUInt32() throws(Malformed) -> UInt32 {
    var number: UInt32 = 0
    for byte in try readBytes(count: MemoryLayout<UInt32>.size) {
      number = number << UInt8.bitWidth | UInt32(byte)
    }
    return number
  }

  /// Reads a length, and then that many bytes.
  package mutating func readString() throws(Malformed) -> [UInt8] {
    let length = try readUInt32()
    return try readBytes(count: Int(clamping: length))
  }

  /// Reads a string as text. Bytes that are not UTF-8 are replaced.
  package mutating func readText() throws(Malformed) -> String {
    String(decoding: try readString(), as: UTF8.self)
  }

  package func requireEnd() throws(Malformed) {
    guard isAtEnd else { throw Malformed() }
  }
}
