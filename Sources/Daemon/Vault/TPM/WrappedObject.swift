internal import CFingerKeyTPM
import FingerKeyCore
import FingerKeyCrypto

/// A key or a sealed secret outside the TPM.
///
/// It is stored as its public part and then its private part, in the TPM's own encoding. One marker
/// byte follows if the persistent storage key wrapped it.
struct WrappedObject {
  private static let persistentMarker: UInt8 = 1
  private static let largestEncodedSize: Int = 4096

  let publicPart: TPM2B_PUBLIC
  /// The storage key has encrypted this part.
  let privatePart: TPM2B_PRIVATE
  let parent: StorageKey

  init(publicPart: TPM2B_PUBLIC, privatePart: TPM2B_PRIVATE, parent: StorageKey) {
    self.publicPart = publicPart
    self.privatePart = privatePart
    self.parent = parent
  }

  /// Throws `lost` if the bytes are not an object, because no TPM could ever load them.
  init(decoding encoded: Secret) throws(TPMError) {
    var offset = 0

    var publicPart = TPM2B_PUBLIC()
    let publicCode = encoded.withBytes { buffer in
      Tss2_MU_TPM2B_PUBLIC_Unmarshal(buffer.bytes, buffer.count, &offset, &publicPart)
    }
    guard publicCode == kTSS2_RC_SUCCESS else { throw .lost }

    var privatePart = TPM2B_PRIVATE()
    let privateCode = encoded.withBytes { buffer in
      Tss2_MU_TPM2B_PRIVATE_Unmarshal(buffer.bytes, buffer.count, &offset, &privatePart)
    }
    guard privateCode == kTSS2_RC_SUCCESS else { throw .lost }

    self.publicPart = publicPart
    self.privatePart = privatePart
    let marker = encoded.withBytes { $0.dropFirst(offset).first }
    if marker == Self.persistentMarker {
      parent = .persistent
    } else {
      parent = .derived
    }
  }

  func encoded() throws(TPMError) -> Secret {
    let capacity = Self.largestEncodedSize
    var buffer = [UInt8](repeating: 0, count: capacity)
    var size = 0

    var publicPart = publicPart
    let publicCode = Tss2_MU_TPM2B_PUBLIC_Marshal(&publicPart, &buffer, capacity, &size)
    try TSS.requireSuccess(publicCode)

    var privatePart = privatePart
    let privateCode = Tss2_MU_TPM2B_PRIVATE_Marshal(&privatePart, &buffer, capacity, &size)
    try TSS.requireSuccess(privateCode)

    var bytes = buffer.prefix(size)
    if parent == .persistent {
      bytes.append(Self.persistentMarker)
    }
    return Secret(bytes)
  }
}
