import FingerKeyCore
import FingerKeyPlatform
import FingerKeyPolicy
import FingerKeyVault

/// The labels of the keyed hashes. Stored credentials depend on them, so none may change.
enum DigestLabel {
  static let enrollment: String = "enrollment"
  static let password: String = "password"
  static let print: String = "print"
}

extension Enrollment {
  /// The keyed hash of each single print.
  func printDigests(for owner: Owner, under hostKey: HostKey) throws(VaultError) -> [TrustedPrint] {
    try prints.map { print throws(VaultError) in
      let parts = [Secret(print.path), print.contents]
      let digest = try hostKey.digest(DigestLabel.print, of: parts, for: owner)
      return TrustedPrint(finger: print.finger, digest: digest)
    }
  }
}

extension Digest {
  /// The hash as two lowercase hexadecimal digits for each byte.
  var hexadecimal: String {
    let digitPairs = map { byte in
      let digits = String(byte, radix: 16)
      return digits.count == 1 ? "0" + digits : digits
    }
    return digitPairs.joined()
  }
}
