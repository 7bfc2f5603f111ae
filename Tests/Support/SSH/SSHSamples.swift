import FingerKeySSH

/// What OpenSSH asks a key to sign.
package enum SSHSamples {
  package static func login(user: String = "git", key: [UInt8], hostKey: [UInt8]? = nil) -> [UInt8] {
    var writer = SSHWriter()
    writer.write(string: [UInt8](repeating: 7, count: 32))
    writer.write(byte: 50)
    writer.write(text: user)
    writer.write(text: "ssh-connection")
    writer.write(text: hostKey == nil ? "publickey" : "publickey-hostbound-v00@openssh.com")
    writer.write(byte: 1)
    writer.write(text: SSHPublicKey.type)
    writer.write(string: key)
    if let hostKey {
      writer.write(string: hostKey)
    }
    return writer.bytes
  }

  package static func signature(namespace: String = "git") -> [UInt8] {
    var writer = SSHWriter()
    writer.write(text: namespace)
    writer.write(text: "")
    writer.write(text: "sha512")
    writer.write(string: [UInt8](repeating: 9, count: 64))
    return Array("SSHSIG".utf8) + writer.bytes
  }

  /// A user certificate for an Ed25519 key, before its signature.
  package static func certificate(principals: [String], authority: [UInt8]) -> [UInt8] {
    var list = SSHWriter()
    for principal in principals {
      list.write(text: principal)
    }
    var writer = SSHWriter()
    for text in ["ssh-ed25519-cert-v01@openssh.com", "nonce", "key"] {
      writer.write(text: text)
    }
    for serialAndType: UInt32 in [0, 0, 1] {
      writer.write(uint32: serialAndType)
    }
    writer.write(text: "id")
    writer.write(string: list.bytes)
    for validity: UInt32 in [0, 0, .max, .max] {
      writer.write(uint32: validity)
    }
    for optionsExtensionsAndReserved in ["", "", ""] {
      writer.write(text: optionsExtensionsAndReserved)
    }
    writer.write(string: authority)
    return writer.bytes
  }
}
