import FingerKeySSH
import FingerKeySSHSamples

/// Data that an SSH key signs is complete, and could not be the signed part of a JWS.
enum FuzzedSSHData: FuzzedParser {
  private static let key: SSHPublicKey = SSHPublicKey(point: [4, 1, 2])

  static var binarySeeds: [[UInt8]] {
    [
      SSHSamples.login(key: key.blob),
      SSHSamples.login(key: key.blob, hostKey: [1, 2, 3]),
      SSHSamples.signature(),
      SSHSamples.certificate(principals: ["ann", "bo"], authority: key.blob),
    ]
  }

  static func invariantHolds(for input: [UInt8]) -> Bool {
    guard SSHSignedData(input, for: key) != nil else { return true }
    if SSHSignedData(input + [0], for: key) != nil { return false }
    if SSHSignedData(input.dropLast(), for: key) != nil { return false }
    // A JWS is printable text.
    return input.contains(0)
  }
}
