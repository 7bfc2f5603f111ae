extension Secret {
  /// The bytes in base64 with padding. They are encoded straight into the result, so no unwiped copy is left.
  package var base64: Secret {
    let groupCount = (count + Base64Group.byteCount - 1) / Base64Group.byteCount
    return Secret(capacity: groupCount * Base64Group.digitCount) { output in
      withBytes { input in
        var written = 0
        for start in stride(from: 0, to: input.count, by: Base64Group.byteCount) {
          let bytes = input[start...].prefix(Base64Group.byteCount)
          let group = Base64Group(bytes)
          for position in 0..<Base64Group.digitCount {
            output[written] = group.digit(at: position)
            written += 1
          }
        }
        return written
      }
    }
  }
}

/// Up to three bytes, which base64 writes as four digits of six bits each.
private struct Base64Group {
  static let byteCount: Int = 3
  static let digitCount: Int = 4

  private static let bitsPerDigit: Int = 6
  private static let digitMask: Int = 0b11_1111
  private static let padding: UInt8 = UInt8(ascii: "=")
  private static let alphabet: [UInt8] = Array(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)

  /// The bytes as one number of 24 bits. Missing bytes at the end are zero.
  private let bits: Int
  /// How many digits carry data. The rest are padding.
  private let usedDigits: Int

  init(_ bytes: Slice<UnsafeRawBufferPointer>) {
    var number = 0
    for byte in bytes {
      number <<= UInt8.bitWidth
      number |= Int(byte)
    }
    let missingBytes = Self.byteCount - bytes.count
    bits = number << (missingBytes * UInt8.bitWidth)
    usedDigits = Self.digitCount - missingBytes
  }

  func digit(at position: Int) -> UInt8 {
    guard position < usedDigits else { return Self.padding }
    let laterDigits = Self.digitCount - 1 - position
    let shifted = bits >> (laterDigits * Self.bitsPerDigit)
    return Self.alphabet[shifted & Self.digitMask]
  }
}
