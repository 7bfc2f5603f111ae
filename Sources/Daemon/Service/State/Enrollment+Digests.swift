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
