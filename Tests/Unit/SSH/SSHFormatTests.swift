import FingerKeySSH
import FingerKeySSHSamples
import Testing

struct SSHFormatTests {
  private let key = SSHPublicKey(point: [4, 1, 2])
  private let otherKey = SSHPublicKey(point: [4, 3, 4])

  /// The examples of RFC 4251, section 5, and a number with leading zeros.
  @Test(
    arguments: [
      ([0], [0, 0, 0, 0]),
      ([0x80], [0, 0, 0, 2, 0, 0x80]),
      ([0, 0, 0x7F, 0], [0, 0, 0, 2, 0x7F, 0]),
    ] as [([UInt8], [UInt8])])
  func aNumberIsAsShortAsItCanBeAndNeverNegative(digits: [UInt8], expected: [UInt8]) {
    var writer = SSHWriter()
    writer.write(mpint: digits)
    #expect(writer.bytes == expected)
  }

  @Test func aLengthBeyondTheDataIsMalformed() {
    var reader = SSHReader([0xFF, 0xFF, 0xFF, 0xFF, 1])
    #expect(throws: SSHReader.Malformed.self) { try reader.readString() }
  }

  @Test(arguments: [nil, [1, 2]] as [[UInt8]?])
  func aLoginNamesItsUserAndHost(hostKey: [UInt8]?) throws {
    let data = SSHSamples.login(user: "ann", key: key.blob, hostKey: hostKey)
    guard case .login(let login) = try #require(SSHSignedData(data, for: key)) else {
      Issue.record("It is not a login.")
      return
    }
    #expect(login.user == "ann")
    #expect(login.hostKey == hostKey)
    #expect(SSHSignedData(data, for: otherKey) == nil)
  }

  @Test func aSignatureNeedsANamespace() {
    #expect(SSHSignedData(SSHSamples.signature(namespace: "file"), for: key) == .signature(namespace: "file"))
    #expect(SSHSignedData(SSHSamples.signature(namespace: ""), for: key) == nil)
  }

  @Test func aCertificateMustNameThisKeyAsItsAuthority() throws {
    let data = SSHSamples.certificate(principals: ["ann", "bo"], authority: key.blob)
    guard case .certificate(let certificate) = try #require(SSHSignedData(data, for: key)) else {
      Issue.record("It is not a certificate.")
      return
    }
    #expect(certificate.principals == ["ann", "bo"])
    #expect(SSHSignedData(data, for: otherKey) == nil)
  }

  @Test(arguments: ["", "SSHSIG", "eyJhbGciOiJFUzI1NiJ9.e30"])
  func otherDataIsRefused(text: String) {
    #expect(SSHSignedData(Array(text.utf8), for: key) == nil)
  }
}
