/// One packet of 64 bytes: a channel, a header and a part of a message.
package struct HIDReport: Equatable, Sendable {
  enum Content: Equatable, Sendable {
    case first(command: UInt8, length: Int)
    case next(sequence: UInt8)
  }

  package static let size: Int = 64
  /// One first packet and 128 further ones.
  package static let largestPayload: Int = firstDataSize + 128 * nextDataSize

  /// Tells the kernel and browsers that this is a FIDO device, with reports of 64 bytes in each direction.
  package static let descriptor: [UInt8] = [
    0x06, 0xD0, 0xF1,  // Usage page: FIDO
    0x09, 0x01,  // Usage: authenticator
    0xA1, 0x01,  // Collection: application
    0x09, 0x20, 0x15, 0x00, 0x26, 0xFF, 0x00, 0x75, 0x08, 0x95, 0x40, 0x81, 0x02,  // Input: 64 bytes
    0x09, 0x21, 0x15, 0x00, 0x26, 0xFF, 0x00, 0x75, 0x08, 0x95, 0x40, 0x91, 0x02,  // Output: 64 bytes
    0xC0,  // End of the collection
  ]

  static let firstDataSize: Int = 57
  static let nextDataSize: Int = 59
  private static let channelSize: Int = 4
  /// This bit of the fifth byte marks a first packet.
  private static let firstMarker: UInt8 = 0x80

  let channel: UInt32
  let content: Content
  /// It may end in padding.
  let data: ArraySlice<UInt8>

  init(_ content: Content, data: ArraySlice<UInt8>, on channel: UInt32) {
    self.channel = channel
    self.content = content
    self.data = data
  }

  init?(_ bytes: [UInt8]) {
    guard bytes.count == Self.size else { return nil }
    channel = bytes.prefix(Self.channelSize).reduce(0) { $0 << 8 | UInt32($1) }
    let header = Array(bytes.dropFirst(Self.channelSize))
    if header[0] & Self.firstMarker == 0 {
      content = .next(sequence: header[0])
      data = bytes.suffix(Self.nextDataSize)
    } else {
      content = .first(command: header[0] & ~Self.firstMarker, length: Int(header[1]) << 8 | Int(header[2]))
      data = bytes.suffix(Self.firstDataSize)
    }
  }

  static func bytes(ofChannel channel: UInt32) -> [UInt8] {
    [24, 16, 8, 0].map { shift in UInt8(truncatingIfNeeded: channel >> shift) }
  }

  var bytes: [UInt8] {
    var bytes = Self.bytes(ofChannel: channel)
    switch content {
    case .first(let command, let length):
      bytes += [command | Self.firstMarker, UInt8(truncatingIfNeeded: length >> 8), UInt8(truncatingIfNeeded: length)]
    case .next(let sequence):
      bytes.append(sequence)
    }
    bytes += data
    return bytes + [UInt8](repeating: 0, count: Self.size - bytes.count)
  }
}
