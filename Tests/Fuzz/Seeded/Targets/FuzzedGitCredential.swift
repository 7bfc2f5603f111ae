import FingerKeyCore
import FingerKeySecretFormats

/// A request survives being written out. Its token has a valid name, which no other host or user shares.
enum FuzzedGitCredential: FuzzedParser {
  static var seeds: [String] {
    [
      "protocol=https\nhost=example.org:8443\nusername=ann@example.org\npassword=a=b\n\n",
      "capability[]=state\nprotocol=https\nhost=h\npath=\(String(repeating: "é/", count: 20))\nusername=\n",
      "protocol=cert\nhost=\npath=/a b\nusername=\(String(repeating: "u", count: 39))\noauth_refresh_token=r",
    ]
  }

  static func invariantHolds(for input: [UInt8]) -> Bool {
    guard let request = GitCredential(parsing: Secret(input)) else { return true }
    let written = request.text(of: GitCredential.Attribute.allCases)
    if written.contains(0) || written.contains(UInt8(ascii: "\r")) { return false }
    guard written.count < GitCredential.sizeLimit / 2 else { return true }
    guard GitCredential(parsing: written) == request else { return false }

    guard let name = GitTokenName(request, hash: hash), request[.username] != nil else { return true }
    guard let app = name.app, name.matches(app), hasNoControlCharacter(app.name) else { return false }
    for attribute in [GitCredential.Attribute.host, .username] {
      // A later line replaces an earlier one.
      let longerLine = Secret(request.text(of: [attribute]).unprotectedBytes.dropLast() + "x\n".utf8)
      guard let other = GitCredential(parsing: Secret(joining: [written, longerLine])) else { return false }
      guard let otherName = GitTokenName(other, hash: hash), !otherName.matches(app) else { return false }
    }
    return true
  }

  /// It has the length of the real hash.
  private static func hash(_ text: Secret) -> String {
    let digits = String(text.unprotectedBytes.hashValue.magnitude, radix: 16)
    return String(repeating: "0", count: 64 - digits.count) + digits
  }
}
