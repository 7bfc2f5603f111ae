internal import CFingerKeyTPM
import FingerKeyCore
import Glibc

/// One ESYS context, with a storage key.
final class TPMConnection {
  enum SessionKind: UInt8 {
    case hmac = 0
    case policy = 1
    case trial = 3
  }

  /// Which first parameter a session hides from whoever listens to the chip's wires.
  enum Encrypted: UInt8 {
    case nothing = 0
    case command = 0x20
    case reply = 0x40
  }

  private(set) var context: OpaquePointer?
  private var transport: OpaquePointer?
  private var parent: ESYS_TR = Handle.none
  private let parentKind: StorageKey

  init(tcti: String, parent kind: StorageKey) throws(TPMError) {
    parentKind = kind
    try check(Tss2_TctiLdr_Initialize(tcti, &transport))
    try check(Esys_Initialize(&context, transport, nil))
    parent = kind == .persistent ? try findPersistentKey() : try deriveKey()
  }

  private func findPersistentKey() throws(TPMError) -> ESYS_TR {
    // Asking for a handle that is not there would put an error in the journal.
    let listing: TPMS_CAPABILITY_DATA = try take {
      Esys_GetCapability(context, Handle.none, Handle.none, Handle.none, Handle.listing, Handle.storageKey, 1, nil, &$0)
    }
    let handles = listing.data.handles
    guard handles.count == 1, handles.handle.0 == Handle.storageKey else { throw .noPersistentKey }
    var key = Handle.none
    try check(Esys_TR_FromTPMPublic(context, Handle.storageKey, Handle.none, Handle.none, Handle.none, &key))
    let description: TPM2B_PUBLIC = try take {
      Esys_ReadPublic(context, key, Handle.none, Handle.none, Handle.none, &$0, nil, nil)
    }
    // Any other key might leave the chip, or count our tries towards the TPM's lock-out.
    let needed = Attribute.bound | Attribute.generated | Attribute.storage
    guard description.publicArea.objectAttributes & needed == needed else { throw .noPersistentKey }
    return key
  }

  private func deriveKey() throws(TPMError) -> ESYS_TR {
    var template = TPM2B_PUBLIC(size: 0, publicArea: .ellipticKey(for: Attribute.storage))
    template.publicArea.parameters.eccDetail.symmetric.algorithm = Algorithm.aes
    template.publicArea.parameters.eccDetail.symmetric.keyBits.aes = 128
    template.publicArea.parameters.eccDetail.symmetric.mode.aes = Algorithm.cfb
    var (empty, outside, pcrs) = (TPM2B_SENSITIVE_CREATE(), TPM2B_DATA(), TPML_PCR_SELECTION())
    var made = Handle.none
    let code = Esys_CreatePrimary(
      context, Handle.owner, Handle.password, Handle.none, Handle.none, &empty, &template, &outside, &pcrs, &made,
      nil, nil, nil, nil)
    if code.withoutPosition == ResponseCode.badAuthorization { throw .ownerPassword }
    try check(code)
    return made
  }

  deinit {
    if parent != Handle.none, parentKind == .derived { Esys_FlushContext(context, parent) }
    if context != nil { Esys_Finalize(&context) }
    if transport != nil { Tss2_TctiLdr_Finalize(&transport) }
  }

  /// A TPM has room for about three objects, so each is flushed however `body` ends.
  func with<Value>(_ handle: ESYS_TR, _ body: (ESYS_TR) throws(TPMError) -> Value) throws(TPMError) -> Value {
    defer { Esys_FlushContext(context, handle) }
    return try body(handle)
  }

  /// Salted under the storage key, so that its session key cannot be worked out from the traffic.
  func startSession(_ kind: SessionKind, encrypting: Encrypted) throws(TPMError) -> ESYS_TR {
    var cipher = TPMT_SYM_DEF()
    (cipher.algorithm, cipher.keyBits.aes, cipher.mode.aes) = (Algorithm.aes, 128, Algorithm.cfb)
    var session = Handle.none
    try check(
      Esys_StartAuthSession(
        context, kind == .trial ? Handle.none : parent, Handle.none, Handle.none, Handle.none, Handle.none, nil,
        kind.rawValue, &cipher, Algorithm.sha256, &session))
    let staysOpen: UInt8 = 1
    guard Esys_TRSess_SetAttributes(context, session, staysOpen | encrypting.rawValue, 0xFF) == 0 else {
      Esys_FlushContext(context, session)
      throw .unavailable
    }
    return session
  }

  /// Adds the present values of `pcrs` to a policy session.
  func require(_ pcrs: TPML_PCR_SELECTION, in session: ESYS_TR) throws(TPMError) {
    var (pcrs, present) = (pcrs, TPM2B_DIGEST())
    try check(Esys_PolicyPCR(context, session, Handle.none, Handle.none, Handle.none, &present, &pcrs))
  }

  func policyDigest(for pcrs: TPML_PCR_SELECTION) throws(TPMError) -> TPM2B_DIGEST {
    // Without a SHA-256 bank the TPM would drop the PCRs from the policy, and say nothing.
    var asked = pcrs
    let values: TPML_DIGEST = try take {
      Esys_PCR_Read(context, Handle.none, Handle.none, Handle.none, &asked, nil, nil, &$0)
    }
    guard values.count > 0 || pcrs.pcrSelections.0.pcrSelect == (0, 0, 0, 0) else { throw .unavailable }
    return try with(startSession(.trial, encrypting: .nothing)) { session throws(TPMError) in
      try require(pcrs, in: session)
      return try take { Esys_PolicyGetDigest(context, session, Handle.none, Handle.none, Handle.none, &$0) }
    }
  }

  /// Makes an object under the storage key. `object` is what `load` takes.
  func create(_ template: TPMT_PUBLIC, holding data: Secret) throws(TPMError) -> (
    object: Secret, description: TPMT_PUBLIC
  ) {
    var (sensitive, outside, pcrs) = (TPM2B_SENSITIVE_CREATE(), TPM2B_DATA(), TPML_PCR_SELECTION())
    defer { wipe(&sensitive) }
    sensitive.sensitive.data.size = fill(&sensitive.sensitive.data.buffer, with: data)
    var wanted = TPM2B_PUBLIC(size: 0, publicArea: template)
    wanted.publicArea.nameAlg = Algorithm.sha256
    var made: UnsafeMutablePointer<TPM2B_PUBLIC>?
    defer { Esys_Free(made) }
    let hidden: TPM2B_PRIVATE = try with(startSession(.hmac, encrypting: .command)) { session throws(TPMError) in
      try take {
        Esys_Create(
          context, parent, session, Handle.none, Handle.none, &sensitive, &wanted, &outside, &pcrs, &$0, &made, nil,
          nil,
          nil)
      }
    }
    guard let made else { throw .unavailable }
    let object = WrappedObject(description: made.pointee, hidden: hidden, parent: parentKind)
    return (try object.encoded(), made.pointee.publicArea)
  }

  func load(_ object: WrappedObject) throws(TPMError) -> ESYS_TR {
    var object = object
    var handle = Handle.none
    try check(
      Esys_Load(
        context, parent, Handle.password, Handle.none, Handle.none, &object.hidden, &object.description, &handle))
    return handle
  }
}

// tss2 defines these with casts, which Swift does not import.

enum Handle {
  static let none: ESYS_TR = 0xFFF
  static let password: ESYS_TR = 0xFF
  static let owner: ESYS_TR = 0x101
  static let storageKey: TPM2_HANDLE = 0x8100_0001
  /// TPM2_CAP_HANDLES
  static let listing: TPM2_CAP = 1
}

enum ResponseCode {
  static let policyFails: TSS2_RC = 0x9D
  static let wrappingFails: TSS2_RC = 0x9F
  static let badAuthorization: TSS2_RC = 0xA2
  static let pcrChanged: TSS2_RC = 0x128
}

extension TSS2_RC {
  /// Without the number of the parameter or session at fault. The layer stays, which is zero for the TPM itself.
  fileprivate var withoutPosition: TSS2_RC { self & ~0xF40 }
}

enum Algorithm {
  static let aes: UInt16 = 0x06
  static let keyedHash: UInt16 = 0x08
  static let sha256: UInt16 = 0x0B
  static let none: UInt16 = 0x10
  static let ecdsa: UInt16 = 0x18
  static let ecc: UInt16 = 0x23
  static let cfb: UInt16 = 0x43
}

enum Attribute {
  /// fixedTPM, fixedParent and noDA: it cannot be moved, and a refusal does not count towards the TPM's own lock-out.
  static let bound: UInt32 = 0x02 | 0x10 | 0x400
  /// sensitiveDataOrigin and userWithAuth: the TPM makes it, and it needs no policy.
  static let generated: UInt32 = 0x20 | 0x40
  /// restricted and decrypt.
  static let storage: UInt32 = 0x10000 | 0x20000
  static let sign: UInt32 = 0x40000
}

extension TPMT_PUBLIC {
  static func ellipticKey(for use: UInt32) -> TPMT_PUBLIC {
    var key = TPMT_PUBLIC()
    (key.type, key.nameAlg) = (Algorithm.ecc, Algorithm.sha256)
    key.objectAttributes = Attribute.bound | Attribute.generated | use
    key.parameters.eccDetail.curveID = 3  // NIST P-256
    key.parameters.eccDetail.symmetric.algorithm = Algorithm.none
    key.parameters.eccDetail.scheme.scheme = Algorithm.none
    key.parameters.eccDetail.kdf.scheme = Algorithm.none
    return key
  }
}

/// Only the TPM's own word that the policy or the wrapping does not hold is a loss.
func check(_ code: TSS2_RC) throws(TPMError) {
  guard code != 0 else { return }
  if code == ResponseCode.pcrChanged { throw .pcrChanged }
  throw [ResponseCode.policyFails, ResponseCode.wrappingFails].contains(code.withoutPosition) ? .lost : .unavailable
}

/// Copies out a result that ESYS has allocated.
func take<Value>(_ call: (inout UnsafeMutablePointer<Value>?) -> TSS2_RC) throws(TPMError) -> Value {
  var result: UnsafeMutablePointer<Value>?
  defer { Esys_Free(result) }
  try check(call(&result))
  guard let result else { throw .unavailable }
  return result.pointee
}

/// Copies into a fixed C array, and says how much fitted.
func fill<Buffer: BitwiseCopyable>(_ buffer: inout Buffer, with data: Secret) -> UInt16 {
  withUnsafeMutableBytes(of: &buffer) { room in
    data.withBytes { room.copyBytes(from: $0.prefix(room.count)) }
    return UInt16(clamping: min(data.count, room.count))
  }
}

func wipe<Value: BitwiseCopyable>(_ value: inout Value) { explicit_bzero(&value, MemoryLayout<Value>.size) }
