internal import CFingerKeyTPM
import FingerKeyCore

extension TPMConnection {
  /// The kernel's integrity measurements extend a PCR whenever a new file is opened. That can
  /// interrupt an attempt to unseal.
  private static let unsealAttempts: Int = 10

  /// Creates an object under the storage key. The object is not loaded.
  func create(
    _ template: TPMT_PUBLIC,
    holding data: Secret
  ) throws(TPMError) -> WrappedObject {
    var sensitive = TPM2B_SENSITIVE_CREATE()
    defer { TSS.wipe(&sensitive) }
    let size = TSS.copy(data, into: &sensitive.sensitive.data.buffer)
    sensitive.sensitive.data.size = size

    var sizedTemplate = TPM2B_PUBLIC(size: 0, publicArea: template)
    var noOutsideInfo = TPM2B_DATA()
    var noCreationPCRs = TPML_PCR_SELECTION()
    var publicPart: UnsafeMutablePointer<TPM2B_PUBLIC>?
    defer { Esys_Free(publicPart) }

    let session = try startSession(to: .create)
    let privatePart: TPM2B_PRIVATE = try flushing(session) { () throws(TPMError) in
      try TSS.copyResult { privatePart in
        Esys_Create(
          context,
          storageKeyHandle,
          session, ESYS_TR_NONE, ESYS_TR_NONE,
          &sensitive,
          &sizedTemplate,
          &noOutsideInfo,
          &noCreationPCRs,
          &privatePart,
          &publicPart,
          nil, nil, nil)
      }
    }
    guard let publicPart else { throw .unavailable }
    return WrappedObject(
      publicPart: publicPart.pointee,
      privatePart: privatePart,
      parent: storageKey)
  }

  /// Loads an object into the TPM. The caller must flush it.
  func load(_ object: WrappedObject) throws(TPMError) -> ESYS_TR {
    var privatePart = object.privatePart
    var publicPart = object.publicPart
    var handle = ESYS_TR_NONE
    let code = Esys_Load(
      context,
      storageKeyHandle,
      ESYS_TR_PASSWORD, ESYS_TR_NONE, ESYS_TR_NONE,
      &privatePart,
      &publicPart,
      &handle)
    try TSS.requireSuccess(code)
    return handle
  }

  /// Signs a digest with a loaded key. The signature is the 64 bytes of r and s.
  func sign(_ digest: [UInt8], with key: ESYS_TR) throws(TPMError) -> [UInt8] {
    var sizedDigest = TPM2B_DIGEST()
    let size = TSS.copy(Secret(digest), into: &sizedDigest.buffer)
    sizedDigest.size = size

    // The null scheme selects the scheme that the key was created with.
    var nullScheme = TPMT_SIG_SCHEME(
      scheme: kTPM2_ALG_NULL,
      details: TPMU_SIG_SCHEME())
    var nullTicket = TPMT_TK_HASHCHECK(
      tag: kTPM2_ST_HASHCHECK,
      hierarchy: kTPM2_RH_NULL,
      digest: TPM2B_DIGEST())
    let result: TPMT_SIGNATURE = try TSS.copyResult { result in
      Esys_Sign(
        context,
        key,
        ESYS_TR_PASSWORD, ESYS_TR_NONE, ESYS_TR_NONE,
        &sizedDigest,
        &nullScheme,
        &nullTicket,
        &result)
    }
    let signature = result.signature.ecdsa
    return signature.signatureR.paddedBytes + signature.signatureS.paddedBytes
  }

  /// Returns the secret in a loaded object, if `pcrs` have the values that it was sealed with.
  func unseal(_ object: ESYS_TR, pcrs: PCRMask) throws(TPMError) -> Secret {
    for _ in 0..<Self.unsealAttempts {
      do {
        return try unsealOnce(object, pcrs: pcrs)
      } catch {
        guard error == .pcrChanged else { throw error }
      }
    }
    throw .pcrChanged
  }

  private func unsealOnce(_ object: ESYS_TR, pcrs: PCRMask) throws(TPMError) -> Secret {
    let session = try startSession(to: .unseal)
    return try flushing(session) { () throws(TPMError) in
      try addCurrentValues(of: pcrs, to: session)

      // `TSS.copyResult` would leave copies of the secret that nothing wipes.
      var data: UnsafeMutablePointer<TPM2B_SENSITIVE_DATA>?
      let code = Esys_Unseal(
        context,
        object,
        session, ESYS_TR_NONE, ESYS_TR_NONE,
        &data)
      try TSS.requireSuccess(code)
      guard let data else { throw .unavailable }
      defer {
        TSS.wipe(&data.pointee)
        Esys_Free(data)
      }
      let size = Int(data.pointee.size)
      return withUnsafeBytes(of: &data.pointee.buffer) { buffer in
        Secret(buffer.prefix(size))
      }
    }
  }
}

extension TPM2B_ECC_PARAMETER {
  /// The number in exactly 32 bytes. A TPM may leave out leading zeros.
  var paddedBytes: [UInt8] {
    let digits = withUnsafeBytes(of: buffer) { buffer in
      Array(buffer.prefix(Int(size)))
    }
    let zeros = [UInt8](repeating: 0, count: P256PublicKey.numberSize)
    let padded = zeros + digits
    return padded.suffix(P256PublicKey.numberSize)
  }
}
