import FingerKeyCore

extension Crypto {
  /// A part's length is stored as a big-endian 32-bit number.
  private static let lengthSize: Int = MemoryLayout<UInt32>.size

  /// Joins the parts, each after its length, so that two different lists never give the same bytes.
  package static func frame(_ parts: [Secret]) -> Secret {
    var totalSize = 0
    for part in parts {
      totalSize += lengthSize + part.count
    }
    return Secret(capacity: totalSize) { buffer in
      var offset = 0
      for part in parts {
        let length = UInt32(clamping: part.count).bigEndian
        buffer.storeBytes(of: length, toByteOffset: offset, as: UInt32.self)
        offset += lengthSize

        let end = offset + part.count
        part.withBytes { buffer[offset..<end].copyBytes(from: $0) }
        offset = end
      }
      return offset
    }
  }

  /// Splits the result of `frame` into its parts. Returns nil if the bytes are not a list of parts.
  package static func parts(of framed: Secret) -> [Secret]? {
    framed.withBytes { bytes in
      var parts: [Secret] = []
      var rest = bytes[...]
      while !rest.isEmpty {
        guard rest.count >= lengthSize else { return nil }
        let storedLength = rest.loadUnaligned(as: UInt32.self)
        let length = Int(clamping: UInt32(bigEndian: storedLength))
        rest = rest.dropFirst(lengthSize)

        guard rest.count >= length else { return nil }
        parts.append(Secret(rest.prefix(length)))
        rest = rest.dropFirst(length)
      }
      return parts
    }
  }
}
