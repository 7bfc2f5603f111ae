internal import CFingerKeyTPM
import FingerKeyCore

/// A set of PCRs in the SHA-256 bank, with one bit for each of the 24 registers.
struct PCRMask {
  private static let size: Int = 3

  /// The mask as it is stored, which is also how the TPM encodes it.
  let bytes: [UInt8]

  init(pcrs: [Int]) {
    var bytes = [UInt8](repeating: 0, count: Self.size)
    for pcr in pcrs {
      let index = pcr / UInt8.bitWidth
      let bit = pcr % UInt8.bitWidth
      guard bytes.indices.contains(index) else { continue }
      bytes[index] |= 1 << bit
    }
    self.bytes = bytes
  }

  init?(stored: Secret) {
    guard stored.count == Self.size else { return nil }
    bytes = stored.unprotectedBytes
  }

  var isEmpty: Bool {
    bytes.allSatisfy { $0 == 0 }
  }

  var selection: TPML_PCR_SELECTION {
    var bank = TPMS_PCR_SELECTION()
    bank.hash = kTPM2_ALG_SHA256
    let size = TSS.copy(Secret(bytes), into: &bank.pcrSelect)
    bank.sizeofSelect = UInt8(clamping: size)

    var selection = TPML_PCR_SELECTION()
    selection.count = 1
    selection.pcrSelections.0 = bank
    return selection
  }
}
