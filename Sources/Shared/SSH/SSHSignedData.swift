/// What an SSH key is asked to sign. No data can be read as two of these, or as a JWS.
package enum SSHSignedData: Equatable, Sendable {
  case login(SSHLogin)
  /// A commit, a tag or a file, as OpenSSH's PROTOCOL.sshsig describes it. Only its hash is known.
  case signature(namespace: String)
  case certificate(SSHCertificate)

  private static let signatureMagic: [UInt8] = Array("SSHSIG".utf8)
  private static let hashSizes: [String: Int] = ["sha256": 32, "sha512": 64]

  /// Fails for any other data, and for a login or a certificate that names another key than `key`.
  package init?(_ data: [UInt8], for key: SSHPublicKey) {
    if let namespace = try? Self.namespace(ofSignature: data) {
      self = .signature(namespace: namespace)
    } else if let login = try? SSHLogin(data) {
      guard SSHPublicKey(blob: login.key) == key else { return nil }
      self = .login(login)
    } else if let certificate = try? SSHCertificate(unsigned: data) {
      guard certificate.authority == key.blob else { return nil }
      self = .certificate(certificate)
    } else {
      return nil
    }
  }

  private static func namespace(ofSignature data: [UInt8]) throws(SSHReader.Malformed) -> String {
    var reader = SSHReader(data)
    guard try reader.readBytes(count: signatureMagic.count) == signatureMagic else { throw SSHReader.Malformed() }
    let namespace = try reader.readText()
    // A reserved field.
    _ = try reader.readString()
    let hashName = try reader.readText()
    let hash = try reader.readString()
    try reader.requireEnd()
    guard !namespace.isEmpty, hash.count == hashSizes[hashName] else { throw SSHReader.Malformed() }
    return namespace
  }
}
