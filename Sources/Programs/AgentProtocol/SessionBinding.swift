import FingerKeySSH

/// A client's statement of the SSH session that a connection serves, as OpenSSH's PROTOCOL.agent describes it.
package struct SessionBinding: Equatable, Sendable {
  static let extensionName: String = "session-bind@openssh.com"
  private static let hostKeySizeLimit: Int = 16 * 1024
  private static let sessionIDSizeLimit: Int = 128

  package let hostKey: [UInt8]
  package let sessionID: [UInt8]
  /// Whether the host gets the use of the connection. Otherwise the client is logging in to it.
  package let isForwarding: Bool

  init(_ contents: SSHReader) throws(SSHReader.Malformed) {
    var reader = contents
    hostKey = try reader.readString()
    sessionID = try reader.readString()
    // The host's signature. It is not verified, so a binding is only the client's word.
    _ = try reader.readString()
    isForwarding = try reader.readByte() != 0
    try reader.requireEnd()
    guard (1...Self.hostKeySizeLimit).contains(hostKey.count) else { throw SSHReader.Malformed() }
    guard (1...Self.sessionIDSizeLimit).contains(sessionID.count) else { throw SSHReader.Malformed() }
  }
}
