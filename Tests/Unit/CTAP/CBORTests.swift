import FingerKeyCBOR
import Testing

struct CBORTests {
  /// These are examples of RFC 8949, appendix A.
  private static let examples: [(CBOR, [UInt8])] = [
    (0, [0x00]),
    (24, [0x18, 0x18]),
    (1000, [0x19, 0x03, 0xE8]),
    (1_000_000_000_000, [0x1B, 0x00, 0x00, 0x00, 0xE8, 0xD4, 0xA5, 0x10, 0x00]),
    (-1000, [0x39, 0x03, 0xE7]),
    (.bytes([]), [0x40]),
    ("ü", [0x62, 0xC3, 0xBC]),
    (.bool(true), [0xF5]),
    (.map(["a": 1, "b": .array([2, 3])]), [0xA2, 0x61, 0x61, 0x01, 0x61, 0x62, 0x82, 0x02, 0x03]),
  ]

  @Test(arguments: examples)
  func valuesHaveTheirStandardForm(value: CBOR, bytes: [UInt8]) {
    #expect(value.encoded == bytes)
    #expect(CBOR(decoding: bytes[...]) == value)
  }

  @Test func keysAreOrderedByTypeAndThenByLength() {
    let map = CBOR.map(["aa": 0, "b": 0, -1: 0, 24: 0, 2: 0])
    #expect(map.encoded == [0xA5, 0x02, 0, 0x18, 0x18, 0, 0x20, 0, 0x61, 0x62, 0, 0x62, 0x61, 0x61, 0])
  }

  @Test func nestingHasALimit() {
    let nested = { (levels: Int) in ([UInt8](repeating: 0x81, count: levels) + [0])[...] }
    #expect(CBOR(decoding: nested(CBOR.depthLimit)) != nil)
    #expect(CBOR(decoding: nested(CBOR.depthLimit + 1)) == nil)
    #expect(CBOR(decoding: nested(4000)) == nil)
  }

  @Test(arguments: [UInt8(0x5B), 0x7B, 0x9B, 0xBB], [UInt8(0x7F), 0xFF])
  func aLengthThatTheInputCannotHaveIsRefused(head: UInt8, firstByte: UInt8) {
    for lastByte in UInt8(0xF0)...0xFF {
      let bytes: [UInt8] = [head, firstByte, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, lastByte, 0, 0]
      #expect(CBOR(decoding: bytes[...]) == nil)
    }
  }

  private static let malformed: [[UInt8]] = [
    [], [0x00, 0x00], [0x42, 0x01], [0xA2, 1, 1, 1, 2], [0x9F, 0xFF], [0x5F, 0xFF], [0xC1, 0x00], [0xFF], [0x1C],
  ]

  @Test(arguments: malformed)
  func whatCTAPForbidsIsRefused(bytes: [UInt8]) {
    #expect(CBOR(decoding: bytes[...]) == nil)
  }
}
