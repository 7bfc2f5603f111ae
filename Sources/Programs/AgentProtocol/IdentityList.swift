import FingerKeySSH

/// The keys and certificates that an agent offers, in the order in which ssh tries them.
package struct IdentityList: Equatable, Sendable {
  private struct Identity: Equatable {
    let blob: [UInt8]
    let comment: [UInt8]

    var encodedSize: Int { 2 * MemoryLayout<UInt32>.size + blob.count + comment.count }
  }

  /// OpenSSH rejects the whole of a longer list.
  private static let countLimit: Int = 2048

  private var identities: [Identity] = []
  private var encodedSize: Int = 1 + MemoryLayout<UInt32>.size

  package init() {}

  /// Parses another agent's answer.
  package init(message: [UInt8]) throws(SSHReader.Malformed) {
    var reader = SSHReader(message)
    guard try reader.readByte() == AgentMessage.Number.identities.rawValue else { throw SSHReader.Malformed() }
    let count = try reader.readUInt32()
    guard count <= Self.countLimit else { throw SSHReader.Malformed() }
    for _ in 0..<count {
      let blob = try reader.readString()
      let comment = try reader.readString()
      append(Identity(blob: blob, comment: comment))
    }
  }

  /// Adds an identity at the end, unless it is listed already or the list is full.
  package mutating func add(_ blob: [UInt8], comment: String) {
    if identities.contains(where: { $0.blob == blob }) { return }
    append(Identity(blob: blob, comment: Array(comment.utf8)))
  }

  package var message: [UInt8] {
    var writer = SSHWriter()
    writer.write(byte: AgentMessage.Number.identities.rawValue)
    writer.write(uint32: UInt32(identities.count))
    for identity in identities {
      writer.write(string: identity.blob)
      writer.write(string: identity.comment)
    }
    return writer.bytes
  }

  private mutating func append(_ identity: Identity) {
    guard identities.count < Self.countLimit else { return }
    guard encodedSize + identity.encodedSize <= AgentMessage.sizeLimit else { return }
    identities.append(identity)
    encodedSize += identity.encodedSize
  }
}
