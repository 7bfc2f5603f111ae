internal import CFingerKeyCBOR

extension CBOR {
  /// The first byte of an item, and a number of up to 64 bits.
  private static let largestHeadSize: Int = 9
  /// The top three bits of an item's first byte are its major type.
  private static let majorTypeShift: Int = 5

  /// The value in CTAP's canonical form, which browsers insist on. `other` becomes null.
  package var encoded: [UInt8] {
    switch self {
    case .integer(let number) where number >= 0:
      return Self.head { cbor_encode_uint(UInt64(number), $0, $1) }
    case .integer(let number):
      return Self.head { cbor_encode_negint(UInt64(-1 - number), $0, $1) }
    case .bytes(let bytes):
      return Self.head { cbor_encode_bytestring_start(bytes.count, $0, $1) } + bytes
    case .text(let text):
      return Self.head { cbor_encode_string_start(text.utf8.count, $0, $1) } + Array(text.utf8)
    case .bool(let flag):
      return Self.head { cbor_encode_bool(flag, $0, $1) }
    case .array(let elements):
      return Self.head { cbor_encode_array_start(elements.count, $0, $1) } + elements.flatMap(\.encoded)
    case .map(let entries):
      return Self.encode(entries)
    case .other:
      return Self.head { cbor_encode_null($0, $1) }
    }
  }

  /// libcbor does not sort keys.
  private static func encode(_ entries: [CBOR: CBOR]) -> [UInt8] {
    var bytes = head { cbor_encode_map_start(entries.count, $0, $1) }
    let pairs = entries.map { (key: $0.key.encoded, value: $0.value.encoded) }
    for pair in pairs.sorted(by: { isOrderedBefore($0.key, $1.key) }) {
      bytes += pair.key
      bytes += pair.value
    }
    return bytes
  }

  /// Keys are ordered by major type, then by length, then by their bytes.
  private static func isOrderedBefore(_ one: [UInt8], _ other: [UInt8]) -> Bool {
    let oneType = one[0] >> majorTypeShift
    let otherType = other[0] >> majorTypeShift
    if oneType != otherType { return oneType < otherType }
    if one.count != other.count { return one.count < other.count }
    return one.lexicographicallyPrecedes(other)
  }

  /// Calls one of libcbor's encoders with a buffer and its size.
  private static func head(_ encode: (UnsafeMutablePointer<UInt8>, Int) -> Int) -> [UInt8] {
    var buffer = [UInt8](repeating: 0, count: largestHeadSize)
    let size = encode(&buffer, largestHeadSize)
    return Array(buffer.prefix(size))
  }
}
