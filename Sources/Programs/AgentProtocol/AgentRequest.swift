import FingerKeySSH

/// What a client asks of an agent.
package enum AgentRequest: Equatable, Sendable {
  case listIdentities
  /// `key` is a plain key or a certificate.
  case sign(key: [UInt8], data: [UInt8])
  /// The binding is nil if it is malformed.
  case bind(SessionBinding?)
  case checkLoop(LoopCheck)
  case otherExtension
  /// Adding, removing, locking and all else. It may contain a private key or a passphrase.
  case other
  case malformed

  /// Parses a message, and reads no part of it that could be secret.
  ///
  /// - Parameter prefix: Copies up to that many bytes from the start of the message.
  package init(readingPrefix prefix: (Int) -> [UInt8]) {
    do {
      self = try Self.parse(prefix)
    } catch {
      self = .malformed
    }
  }

  private static func parse(_ prefix: (Int) -> [UInt8]) throws(SSHReader.Malformed) -> AgentRequest {
    guard let type = prefix(1).first else { throw SSHReader.Malformed() }
    switch AgentMessage.Number(rawValue: type) {
    case .requestIdentities:
      try reader(after: 1, of: prefix).requireEnd()
      return .listIdentities
    case .signRequest:
      var contents = reader(after: 1, of: prefix)
      let key = try contents.readString()
      let data = try contents.readString()
      // The flags, which only choose the hash for an RSA key.
      _ = try contents.readUInt32()
      try contents.requireEnd()
      return .sign(key: key, data: data)
    case .extensionRequest:
      return try parseExtension(prefix)
    case .failure, .success, .identities, .signResponse:
      throw SSHReader.Malformed()
    case nil:
      return .other
    }
  }

  private static func parseExtension(_ prefix: (Int) -> [UInt8]) throws(SSHReader.Malformed) -> AgentRequest {
    let nameStart = 1 + MemoryLayout<UInt32>.size
    var lengthReader = reader(after: 1, upTo: nameStart, of: prefix)
    let nameLength = try lengthReader.readUInt32()
    guard nameLength <= AgentMessage.sizeLimit else { throw SSHReader.Malformed() }
    let nameEnd = nameStart + Int(nameLength)
    var nameReader = reader(after: 1, upTo: nameEnd, of: prefix)
    let name = try nameReader.readString()

    // OpenSSH's agent accepts a NUL at the end of a name, so such a binding must not pass as another extension.
    let cName = name.prefix { $0 != 0 }
    if cName.elementsEqual(SessionBinding.extensionName.utf8) {
      return .bind(try? SessionBinding(reader(after: nameEnd, of: prefix)))
    }
    if cName.elementsEqual(LoopCheck.extensionName.utf8) {
      var contents = reader(after: nameEnd, of: prefix)
      let agentID = try contents.readString()
      try contents.requireEnd()
      return .checkLoop(LoopCheck(agentID: agentID))
    }
    return .otherExtension
  }

  private static func reader(after start: Int, upTo end: Int = .max, of prefix: (Int) -> [UInt8]) -> SSHReader {
    SSHReader(Array(prefix(end).dropFirst(start)))
  }
}
