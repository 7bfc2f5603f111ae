import FingerKeyCore
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeySystem
import Glibc

/// The random key in `host.key`, which only root can read, and the values that are derived from it.
package struct HostKey: Sendable {
  /// Every HMAC input begins with this text and a purpose. Both are part of the stored format.
  private static let labelPrefix: String = "fingerkey 1 "
  private static let largestFileSize: Int = 4096

  private let key: Secret
  /// An HMAC of the machine id. It changes if the key or the machine id does.
  package let machine: Digest
  /// The key that seals secrets when no TPM is used.
  package let sealingKey: Secret

  /// Creates the file if there is none. Credentials that were bound to an earlier key are then
  /// revoked as `key-lost`.
  init(loadingOrCreatingIn directory: String, machineID: String) throws(VaultError) {
    let path = directory + "/host.key"
    let newKey = try Crypto.random(Crypto.keySize)
    do throws(Errno) {
      if Self.isMissing(path) {
        try Self.create(path, in: directory, holding: newKey)
      }
      let file = try File(path, flags: O_NOFOLLOW)
      key = try file.read(limit: Self.largestFileSize)
    } catch {
      throw VaultError(StateMessage.hostKeyUnusable(error: error.description))
    }
    guard key.count == Crypto.keySize else {
      throw VaultError(StateMessage.hostKeyDamaged)
    }
    let machineParts = [Secret(machineID)]
    machine = try Self.derive("machine", machineParts, from: key).unprotectedBytes
    sealingKey = try Self.derive("seal", machineParts, from: key)
  }

  /// Computes an HMAC of `parts` for one purpose and owner.
  ///
  /// The input is a print or a password hash. With a hash that has no key, anyone who reads the
  /// database could test guesses of it.
  package func digest(
    _ purpose: String,
    of parts: [Secret],
    for owner: Owner
  ) throws(VaultError) -> Digest {
    let digest = try Self.derive(purpose, owner.parts + parts, from: key)
    return digest.unprotectedBytes
  }

  private static func derive(
    _ purpose: String,
    _ parts: [Secret],
    from key: Secret
  ) throws(VaultError) -> Secret {
    let label = Secret(labelPrefix + purpose)
    let input = Crypto.frame([label] + parts)
    return try Crypto.mac(input, key: key)
  }

  /// Only "no such file" counts. After any other error the key may exist, and must not be replaced.
  private static func isMissing(_ path: String) -> Bool {
    if access(path, F_OK) == 0 { return false }
    return errno == ENOENT
  }

  /// Writes the key under another name first, so that a crash cannot leave an incomplete `host.key`.
  private static func create(
    _ path: String,
    in directory: String,
    holding key: Secret
  ) throws(Errno) {
    let draftPath = path + ".new"
    let draft = try File(draftPath, flags: O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW)
    let folder = try File(directory, flags: O_DIRECTORY)
    let written = key.withBytes { bytes in
      write(draft.descriptor, bytes.baseAddress, bytes.count)
    }
    guard written == key.count else { throw Errno() }
    guard fsync(draft.descriptor) == 0 else { throw Errno() }
    guard rename(draftPath, path) == 0 else { throw Errno() }
    guard fsync(folder.descriptor) == 0 else { throw Errno() }
  }
}
