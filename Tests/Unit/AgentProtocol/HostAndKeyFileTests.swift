import FingerKeyAgentProtocol
import FingerKeyCore
import FingerKeySSH
import Testing

struct HostAndKeyFileTests {
  @Test(arguments: [
    ("-o SendEnv=X git@Example.org /a/path", ["example.org"]),
    ("-p 2222 host host", ["[host]:2222"]),
    ("-p22 ::1", ["::1"]),
    ("ssh://ann@host:23", ["[host]:23"]),
    ("-W [far]:22 near", ["near"]),
    ("ann@-f a\u{1B}b * ann@", []),
    ("a b c d e f g", ["a", "b", "c", "d", "e", "f"]),
  ])
  func onlyAFewWordsThatLookLikeHostsAreTried(commandLine: String, expected: [String]) {
    let arguments = commandLine.split(separator: " ").map(String.init)
    #expect(HostNameGuess.all(in: arguments).map(\.knownHostsName) == expected)
  }

  @Test(arguments: [
    ("# Host a found: line 1\n|1|c2FsdA==|aGFzaA== ssh-ed25519 AQIDBA== note\n", true),
    ("a ssh-ed25519 AQIDBQ==\n", false),
    ("# a AQIDBA==\n", false),
    ("@cert-authority a ssh-ed25519 AQIDBA==\n", false),
    ("a ssh-ed25519 AQIDBA==\n@revoked a ssh-ed25519 AQIDBA==\n", false),
  ])
  func knownHostsConfirmsOnlyTheHostsOwnKey(lines: String, isConfirmed: Bool) {
    #expect(KeyFiles.knownHosts(lines, confirm: [1, 2, 3, 4]) == isConfirmed)
  }

  @Test func aCertificateFileCountsOnlyForTheKeyThatItCertifies() {
    let key = SSHPublicKey(point: [4, 1, 2])
    var certificate = SSHWriter()
    for text in [SSHPublicKey.type + "-cert-v01@openssh.com", "nonce", "nistp256"] {
      certificate.write(text: text)
    }
    certificate.write(string: key.point)
    func line(_ blob: [UInt8]) -> String { "type \(Secret(blob).base64.revealText())\r\n" }

    #expect(KeyFiles.certificate(in: line(certificate.bytes), for: key) == certificate.bytes)
    #expect(KeyFiles.certificate(in: line(certificate.bytes), for: SSHPublicKey(point: [4, 1, 3])) == nil)
    #expect(KeyFiles.certificate(in: line(key.blob), for: key) == nil)
  }
}
