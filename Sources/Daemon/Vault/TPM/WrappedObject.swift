internal import CFingerKeyTPM
import FingerKeyCore

/// The key in the TPM under which ours are wrapped.
enum StorageKey {
  /// The TPM derives it anew from its own seed for each connection. That needs an owner hierarchy with no password.
  case derived
  /// The standard one at 0x81000001, which systemd and Windows make and everyone may use.
  case persistent
}

/// A key or a sealed secret outside the TPM: its public and its private part, as the TPM encodes them. One more byte
/// follows if the persistent storage key has wrapped it.
struct WrappedObject {
  private static let persistentMark: UInt8 = 1

  var description: TPM2B_PUBLIC = TPM2B_PUBLIC()
  var hidden: TPM2B_PRIVATE = TPM2B_PRIVATE()
  var parent: StorageKey = .derived

  init(description: TPM2B_PUBLIC, hidden: TPM2B_PRIVATE, parent: StorageKey) {
    self.description = description
    self.hidden = hidden
    self.parent = parent
  }

  init(_ encoded: Secret) throws(TPMError) {
    var offset = 0
    let isWhole = encoded.withBytes {
      Tss2_MU_TPM2B_PUBLIC_Unmarshal($0.bytes, $0.count, &offset, &description) == 0
        && Tss2_MU_TPM2B_PRIVATE_Unmarshal($0.bytes, $0.count, &offset, &hidden) == 0
    }
    guard isWhole else { throw .lost }
    if encoded.withBytes({ $0.dropFirst(offset).first }) == Self.persistentMark { parent = .persistent }
  }

  func encoded() throws(TPMError) -> Secret {
    var object = self
    var bytes = [UInt8](repeating: 0, count: 4096)
    var length = 0
    try check(Tss2_MU_TPM2B_PUBLIC_Marshal(&object.description, &bytes, 4096, &length))
    try check(Tss2_MU_TPM2B_PRIVATE_Marshal(&object.hidden, &bytes, 4096, &length))
    return Secret(bytes.prefix(length) + (parent == .persistent ? [Self.persistentMark] : []))
  }
}
