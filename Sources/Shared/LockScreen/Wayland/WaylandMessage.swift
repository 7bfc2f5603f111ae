/// A request or an event of Wayland's wire protocol. Everything in it is a 32-bit word in the machine's byte order.
struct WaylandMessage: Equatable, Sendable {
  static let wordSize: Int = MemoryLayout<UInt32>.size
  /// The header has a word for the object, and a word with the size in its upper half and the opcode in its lower half.
  private static let headerWords: Int = 2
  private static let sizeShift: UInt32 = 16

  /// The bytes are not a message.
  struct MalformedBytes: Error {}

  let object: UInt32
  let opcode: UInt16
  var arguments: [UInt32] = []

  var bytes: [UInt8] {
    let size = UInt32((Self.headerWords + arguments.count) * Self.wordSize)
    let header = [object, size << Self.sizeShift | UInt32(opcode)]
    return (header + arguments).withUnsafeBytes { Array($0) }
  }

  /// Removes the first message from `bytes`. The result is nil if not all of it has arrived yet.
  static func take(from bytes: inout [UInt8]) throws(MalformedBytes) -> WaylandMessage? {
    let headerSize = headerWords * wordSize
    guard bytes.count >= headerSize else { return nil }
    let header = words(of: bytes.prefix(headerSize))
    let size = Int(header[1] >> sizeShift)
    guard size >= headerSize, size.isMultiple(of: wordSize) else { throw MalformedBytes() }
    guard bytes.count >= size else { return nil }

    let arguments = words(of: bytes[headerSize..<size])
    bytes.removeFirst(size)
    return WaylandMessage(
      object: header[0],
      opcode: UInt16(truncatingIfNeeded: header[1]),
      arguments: arguments)
  }

  /// A string argument: its length with the final zero byte, and then its bytes, padded with zeros to whole words.
  static func words(ofString text: String) -> [UInt32] {
    var bytes = Array(text.utf8) + [0]
    let length = UInt32(bytes.count)
    while !bytes.count.isMultiple(of: wordSize) {
      bytes.append(0)
    }
    return [length] + words(of: bytes[...])
  }

  private static func words(of bytes: ArraySlice<UInt8>) -> [UInt32] {
    bytes.withUnsafeBytes { buffer in
      let offsets = stride(from: 0, to: buffer.count, by: wordSize)
      return offsets.map { buffer.loadUnaligned(fromByteOffset: $0, as: UInt32.self) }
    }
  }
}
