import FingerKeyCore
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeySystem
import Glibc

/// The random key in `host.key`, which only root can read, and what is derived from it.
package struct HostKey: Sendable {
  private let key: Secret
  /// Changes with the key or the machine id.
  package let machine: Digest
  /// Seals secrets where no TPM does.
  package let sealingKey: Secret

  /// Makes the file if there is none. Whatever was bound to an earlier one is then revoked as `key-lost`.
  init(in directory: String, machineID: String) throws(VaultError) {
    let (path, fresh) = (directory + "/host.key", try Crypto.random(Crypto.keySize))
    do throws(Errno) {
      if access(path, F_OK) != 0, errno == ENOENT { try Self.create(path, in: directory, holding: fresh) }
      key = try File(path, flags: O_NOFOLLOW).read(limit: 4096)
    } catch {
      throw VaultError(StateMessage.hostKeyUnusable(error: error.description))
    }
    guard key.count == Crypto.keySize else { throw VaultError(StateMessage.hostKeyDamaged) }
    machine = try Self.derive("machine", [Secret(machineID)], from: key).withBytes { Array($0) }
    sealingKey = try Self.derive("seal", [Secret(machineID)], from: key)
  }

  /// Keyed, because the input is a print or a password hash, which must not be open to guessing.
  package func digest(_ purpose: String, of parts: [Secret], for owner: Owner) throws(VaultError) -> Digest {
    try Self.derive(purpose, owner.parts + parts, from: key).withBytes { Array($0) }
  }

  private static func derive(_ purpose: String, _ parts: [Secret], from key: Secret) throws(VaultError) -> Secret {
    try Crypto.mac(Crypto.frame([Secret("fingerkey 1 " + purpose)] + parts), key: key)
  }

  private static func create(_ path: String, in directory: String, holding key: Secret) throws(Errno) {
    let draft = try File(path + ".new", flags: O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW)
    let folder = try File(directory, flags: O_DIRECTORY)
    guard key.withBytes({ write(draft.descriptor, $0.baseAddress, $0.count) }) == key.count,
      fsync(draft.descriptor) == 0, rename(path + ".new", path) == 0, fsync(folder.descriptor) == 0
    else { throw Errno() }
  }
}
