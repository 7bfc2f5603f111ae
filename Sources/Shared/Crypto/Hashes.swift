internal import CFingerKeyCrypto
import FingerKeyCore

/// SHA-256 and its HMAC, from libcrypto.
package enum Hashes {
  /// The size in bytes of a digest.
  package static let size: Int = 32

  /// Returns the digest, or no bytes if libcrypto fails.
  package static func sha256(_ bytes: [UInt8]) -> [UInt8] {
    sha256(Secret(bytes)).unprotectedBytes
  }

  /// Returns the digest, or no bytes if libcrypto fails.
  package static func sha256(_ secret: Secret) -> Secret {
    Secret(capacity: size) { output in
      let status = secret.withBytes { EVP_Digest($0.baseAddress, $0.count, output.bytes, nil, EVP_sha256(), nil) }
      return status == 1 ? size : 0
    }
  }

  /// Returns nil if libcrypto fails.
  package static func hmac(_ message: Secret, key: Secret) -> Secret? {
    let digest = Secret(capacity: size) { output in
      let result = key.withBytes { key in
        message.withBytes { message in
          HMAC(EVP_sha256(), key.baseAddress, CInt(key.count), message.bytes, message.count, output.bytes, nil)
        }
      }
      return result == nil ? 0 : size
    }
    return digest.isEmpty ? nil : digest
  }
}
