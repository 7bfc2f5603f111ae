internal import CFingerKeyTPM

/// One ESYS context, with a storage key.
///
/// Most ESYS calls take three session handles. `ESYS_TR_NONE` fills those that are not used.
final class TPMConnection {
  /// The handle that the TCG's provisioning guidance reserves for the storage key. tss2 has no name for it.
  private static let persistentKeyHandle: TPM2_HANDLE = 0x8100_0001

  let storageKey: StorageKey
  private(set) var storageKeyHandle: ESYS_TR = ESYS_TR_NONE
  private(set) var context: OpaquePointer?
  private var transport: OpaquePointer?

  init(tcti: String, storageKey: StorageKey) throws(TPMError) {
    self.storageKey = storageKey
    try TSS.requireSuccess(Tss2_TctiLdr_Initialize(tcti, &transport))
    try TSS.requireSuccess(Esys_Initialize(&context, transport, nil))
    switch storageKey {
    case .persistent:
      storageKeyHandle = try findPersistentKey()
    case .derived:
      storageKeyHandle = try deriveKey()
    }
  }

  deinit {
    releaseStorageKey()
    if context != nil {
      Esys_Finalize(&context)
    }
    if transport != nil {
      Tss2_TctiLdr_Finalize(&transport)
    }
  }

  /// Runs `body`, and then removes the object or session from the TPM, even after an error.
  /// A TPM has room for only about three objects.
  func flushing<Value>(
    _ handle: ESYS_TR,
    after body: () throws(TPMError) -> Value
  ) throws(TPMError) -> Value {
    defer { Esys_FlushContext(context, handle) }
    return try body()
  }

  // MARK: The storage key

  /// After this, the connection can only use the objects that are already loaded.
  func releaseStorageKey() {
    if storageKey == .derived, storageKeyHandle != ESYS_TR_NONE {
      Esys_FlushContext(context, storageKeyHandle)
    }
    storageKeyHandle = ESYS_TR_NONE
  }

  private func findPersistentKey() throws(TPMError) -> ESYS_TR {
    // Opening a handle that does not exist would put an error in the journal.
    guard try persistentKeyExists() else { throw .noPersistentKey }

    var key = ESYS_TR_NONE
    let code = Esys_TR_FromTPMPublic(
      context,
      Self.persistentKeyHandle,
      ESYS_TR_NONE, ESYS_TR_NONE, ESYS_TR_NONE,
      &key)
    try TSS.requireSuccess(code)

    // A key without these attributes might leave the chip, or count our attempts towards the
    // TPM's lock-out.
    let required = TPMTemplate.storageKeyAttributes
    let actual = try attributes(of: key)
    guard actual & required == required else { throw .noPersistentKey }
    return key
  }

  private func persistentKeyExists() throws(TPMError) -> Bool {
    // The TPM lists the handles that exist, beginning at the given number.
    let handlesToList: UInt32 = 1
    let listing: TPMS_CAPABILITY_DATA = try TSS.copyResult { listing in
      Esys_GetCapability(
        context,
        ESYS_TR_NONE, ESYS_TR_NONE, ESYS_TR_NONE,
        kTPM2_CAP_HANDLES,
        Self.persistentKeyHandle,
        handlesToList,
        nil,
        &listing)
    }
    let handles = listing.data.handles
    guard handles.count == handlesToList else { return false }
    return handles.handle.0 == Self.persistentKeyHandle
  }

  private func attributes(of key: ESYS_TR) throws(TPMError) -> TPMA_OBJECT {
    let publicPart: TPM2B_PUBLIC = try TSS.copyResult { publicPart in
      Esys_ReadPublic(
        context,
        key,
        ESYS_TR_NONE, ESYS_TR_NONE, ESYS_TR_NONE,
        &publicPart,
        nil, nil)
    }
    return publicPart.publicArea.objectAttributes
  }

  private func deriveKey() throws(TPMError) -> ESYS_TR {
    var noSensitiveData = TPM2B_SENSITIVE_CREATE()
    var template = TPM2B_PUBLIC(size: 0, publicArea: TPMTemplate.storageKey())
    var noOutsideInfo = TPM2B_DATA()
    var noCreationPCRs = TPML_PCR_SELECTION()
    var key = ESYS_TR_NONE
    let code = Esys_CreatePrimary(
      context,
      ESYS_TR_RH_OWNER,
      ESYS_TR_PASSWORD, ESYS_TR_NONE, ESYS_TR_NONE,
      &noSensitiveData,
      &template,
      &noOutsideInfo,
      &noCreationPCRs,
      &key,
      nil, nil, nil, nil)
    if TSS.withoutPosition(code) == kTPM2_RC_BAD_AUTH { throw .ownerPassword }
    try TSS.requireSuccess(code)
    return key
  }
}
