import FingerKeySSH

/// What OpenSSH sends to an agent, without the length before each message.
package enum AgentSamples {
  package static func sign(key: [UInt8], data: [UInt8]) -> [UInt8] {
    var writer = SSHWriter()
    writer.write(byte: 13)
    writer.write(string: key)
    writer.write(string: data)
    writer.write(uint32: 0)
    return writer.bytes
  }

  /// The session 7 is the one of `SSHSamples.login`.
  package static func binding(session: UInt8, isForwarding: Bool, name: String = "session-bind@openssh.com") -> [UInt8]
  {
    var writer = SSHWriter()
    writer.write(byte: 27)
    writer.write(text: name)
    writer.write(string: [session])
    writer.write(string: [UInt8](repeating: session, count: 32))
    writer.write(text: "signature")
    writer.write(byte: isForwarding ? 1 : 0)
    return writer.bytes
  }
}
