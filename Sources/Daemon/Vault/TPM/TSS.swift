internal import CFingerKeyTPM
import FingerKeyCore
import Glibc

/// The calling conventions of the TPM Software Stack (tss2): response codes, results and buffers.
enum TSS {
  /// Throws unless the call succeeded.
  ///
  /// A secret counts as lost only if the TPM itself reports that the policy or the wrapping is wrong.
  static func requireSuccess(_ code: TSS2_RC) throws(TPMError) {
    if code == kTSS2_RC_SUCCESS { return }
    if code == kTPM2_RC_PCR_CHANGED { throw .pcrChanged }
    let cause = withoutPosition(code)
    if cause == kTPM2_RC_POLICY_FAIL { throw .lost }
    if cause == kTPM2_RC_INTEGRITY { throw .lost }
    throw .unavailable
  }

  /// Removes the bits that say which parameter or session was wrong.
  /// The bits that name the software layer stay. They are zero for a code from the TPM itself.
  static func withoutPosition(_ code: TSS2_RC) -> TSS2_RC {
    let positionBits = kTPM2_RC_N_MASK | kTPM2_RC_P
    return code & ~positionBits
  }

  /// Makes a call that allocates its result. Returns a copy of the result, and frees the original.
  static func copyResult<Value>(
    of call: (inout UnsafeMutablePointer<Value>?) -> TSS2_RC
  ) throws(TPMError) -> Value {
    var result: UnsafeMutablePointer<Value>?
    defer { Esys_Free(result) }
    let code = call(&result)
    try requireSuccess(code)
    guard let result else { throw .unavailable }
    return result.pointee
  }

  /// Copies as much of `data` as fits into a C array of fixed size. Returns the number of bytes copied.
  static func copy<CArray: BitwiseCopyable>(_ data: Secret, into array: inout CArray) -> UInt16 {
    withUnsafeMutableBytes(of: &array) { destination in
      let count = min(data.count, destination.count)
      data.withBytes { source in
        destination.copyBytes(from: source.prefix(count))
      }
      return UInt16(clamping: count)
    }
  }

  /// Overwrites a C structure that held a secret with zeros.
  static func wipe<Structure: BitwiseCopyable>(_ structure: inout Structure) {
    explicit_bzero(&structure, MemoryLayout<Structure>.size)
  }
}
