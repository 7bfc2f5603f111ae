internal import CFingerKeyCrypto
import FingerKeyCore
import FingerKeyCrypto

/// The credential helper's two uses of libcrypto.
enum GitHashes {
  static let size: Int = 32

  // These are scrypt's usual parameters for an interactive login. They need 16 MiB.
  private static let cost: UInt64 = 16384
  private static let blockSize: UInt64 = 8
  private static let parallelism: UInt64 = 1
  private static let defaultMemoryLimit: UInt64 = 0

  /// The SHA-256 of a part of a name, in hexadecimal.
  static func name(_ text: Secret) -> String {
    let digest = Hashes.sha256(text)
    // Going on could give one server the login of another.
    precondition(!digest.isEmpty)
    return digest.unprotectedBytes.hexadecimal
  }

  /// A hash that is slow to guess from (scrypt), or nil if there is no memory for it.
  static func password(_ secret: Secret, salt: String) -> [UInt8]? {
    var digest = [UInt8](repeating: 0, count: size)
    let saltBytes = Array(salt.utf8)
    let status = secret.withBytes { bytes in
      EVP_PBE_scrypt(
        bytes.bindMemory(to: CChar.self).baseAddress,
        bytes.count,
        saltBytes,
        saltBytes.count,
        cost,
        blockSize,
        parallelism,
        defaultMemoryLimit,
        &digest,
        size)
    }
    return status == 1 ? digest : nil
  }
}
