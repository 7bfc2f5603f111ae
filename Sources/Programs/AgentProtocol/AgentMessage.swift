import FingerKeySSH

/// The framing and the short messages of the agent protocol, RFC 9987. A message is its type and its contents.
package enum AgentMessage {
  enum Number: UInt8 {
    case failure = 5
    case success = 6
    case requestIdentities = 11
    case identities = 12
    case signRequest = 13
    case signResponse = 14
    case extensionRequest = 27
  }

  /// The size of the length that is sent before each message.
  package static let headerSize: Int = 4
  /// OpenSSH has the same limit.
  package static let sizeLimit: Int = 256 * 1024

  package static let failure: [UInt8] = [Number.failure.rawValue]
  package static let success: [UInt8] = [Number.success.rawValue]

  /// The size of the message that follows a header. It is nil for an empty message, and for one that is too large.
  package static func size(inHeader header: [UInt8]) -> Int? {
    var reader = SSHReader(header)
    guard let size = try? reader.readUInt32() else { return nil }
    guard size > 0, size <= sizeLimit else { return nil }
    return Int(size)
  }

  package static func header(forSize size: Int) -> [UInt8] {
    var writer = SSHWriter()
    writer.write(uint32: UInt32(clamping: size))
    return writer.bytes
  }

  package static func signResponse(_ signature: [UInt8]) -> [UInt8] {
    var writer = SSHWriter()
    writer.write(byte: Number.signResponse.rawValue)
    writer.write(string: signature)
    return writer.bytes
  }
}
