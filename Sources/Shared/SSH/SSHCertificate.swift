/// The signed part of a certificate, as OpenSSH's PROTOCOL.certkeys describes it.
package struct SSHCertificate: Equatable, Sendable {
  static let typeSuffix: String = "-cert-v01@openssh.com"

  /// How many strings the certified key has, by the type of the certificate without its suffix.
  private static let keyFieldCounts: [String: Int] = [
    "ssh-rsa": 2,
    "ssh-dss": 4,
    "ssh-ed25519": 1,
    "ecdsa-sha2-nistp256": 2,
    "ecdsa-sha2-nistp384": 2,
    "ecdsa-sha2-nistp521": 2,
    "sk-ssh-ed25519": 2,
    "sk-ecdsa-sha2-nistp256": 3,
  ]

  /// The users or hosts that it is valid for. With none, it is valid for any.
  package let principals: [String]
  /// The key that is to sign it.
  let authority: [UInt8]

  /// Reads a certificate that ends before its signature.
  init(unsigned data: [UInt8]) throws(SSHReader.Malformed) {
    var reader = SSHReader(data)
    let type = try reader.readText()
    guard type.hasSuffix(Self.typeSuffix) else { throw SSHReader.Malformed() }
    let keyType = String(type.dropLast(Self.typeSuffix.count))
    guard let keyFieldCount = Self.keyFieldCounts[keyType] else { throw SSHReader.Malformed() }

    // The nonce and the key.
    try reader.skipStrings(count: 1 + keyFieldCount)
    // The serial number, whether it is for a user or a host, and its id.
    _ = try reader.readBytes(count: MemoryLayout<UInt64>.size + MemoryLayout<UInt32>.size)
    try reader.skipStrings(count: 1)
    principals = try Self.texts(in: reader.readString())
    // The two ends of its validity, the critical options, the extensions and a reserved field.
    _ = try reader.readBytes(count: 2 * MemoryLayout<UInt64>.size)
    try reader.skipStrings(count: 3)
    authority = try reader.readString()
    try reader.requireEnd()
  }

  private static func texts(in list: [UInt8]) throws(SSHReader.Malformed) -> [String] {
    var reader = SSHReader(list)
    var texts: [String] = []
    while !reader.isAtEnd {
      texts.append(try reader.readText())
    }
    return texts
  }
}

extension SSHReader {
  fileprivate mutating func skipStrings(count: Int) throws(Malformed) {
    for _ in 0..<count {
      _ = try readString()
    }
  }
}
