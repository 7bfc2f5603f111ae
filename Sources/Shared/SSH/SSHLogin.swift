/// The data that a login signs, as RFC 4252, section 7, and OpenSSH's PROTOCOL describe it.
package struct SSHLogin: Equatable, Sendable {
  private static let userAuthRequest: UInt8 = 50
  private static let service: String = "ssh-connection"
  private static let plainMethod: String = "publickey"
  private static let hostBoundMethod: String = "publickey-hostbound-v00@openssh.com"

  package let sessionID: [UInt8]
  package let user: String
  /// The user's key or certificate.
  package let key: [UInt8]
  /// The key of the only host that will accept the signature. Older servers do not ask for it.
  package let hostKey: [UInt8]?

  package init(_ data: [UInt8]) throws(SSHReader.Malformed) {
    var reader = SSHReader(data)
    sessionID = try reader.readString()
    guard !sessionID.isEmpty else { throw SSHReader.Malformed() }
    guard try reader.readByte() == Self.userAuthRequest else { throw SSHReader.Malformed() }
    user = try reader.readText()
    guard try reader.readText() == Self.service else { throw SSHReader.Malformed() }

    let method = try reader.readText()
    guard [Self.plainMethod, Self.hostBoundMethod].contains(method) else { throw SSHReader.Malformed() }
    let hasSignature = try reader.readByte() == 1
    guard hasSignature else { throw SSHReader.Malformed() }
    // The algorithm, which follows from the key.
    _ = try reader.readString()
    key = try reader.readString()
    hostKey = method == Self.hostBoundMethod ? try reader.readString() : nil
    try reader.requireEnd()
  }
}
