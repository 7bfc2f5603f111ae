import FingerKeyCore
import FingerKeyCrypto

/// The parts of SSH's formats that need a hash.
package enum SSHForms {
  /// The fingerprint of a key of any type, as `ssh-keygen -l` prints it.
  package static func fingerprint(of blob: [UInt8]) -> String {
    let base64 = Secret(Hashes.sha256(blob)).base64.revealText()
    return "SHA256:" + base64.filter { $0 != "=" }
  }

  /// What a P-256 key signs for this data.
  package static func digest(of data: [UInt8]) -> [UInt8] {
    Hashes.sha256(data)
  }
}
