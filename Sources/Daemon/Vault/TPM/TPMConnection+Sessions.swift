internal import CFingerKeyTPM

extension TPMConnection {
  enum SessionPurpose {
    /// Encrypts the secret that is sent to the TPM.
    case create
    /// Satisfies a policy, and encrypts the secret that the TPM sends back.
    case unseal
    /// Only computes the digest of a policy. No secret is sent.
    case computePolicy

    fileprivate var sessionType: TPM2_SE {
      switch self {
      case .create: kTPM2_SE_HMAC
      case .unseal: kTPM2_SE_POLICY
      case .computePolicy: kTPM2_SE_TRIAL
      }
    }

    /// Hides the first parameter of the command or of the response from someone who listens on the
    /// chip's wires. The attributes are named after what the TPM does.
    fileprivate var encryption: TPMA_SESSION {
      switch self {
      case .create: kTPMA_SESSION_DECRYPT
      case .unseal: kTPMA_SESSION_ENCRYPT
      case .computePolicy: 0
      }
    }
  }

  /// Starts a session, which the caller must flush.
  func startSession(to purpose: SessionPurpose) throws(TPMError) -> ESYS_TR {
    var cipher = TPMT_SYM_DEF()
    cipher.algorithm = kTPM2_ALG_AES
    cipher.keyBits.aes = TPMTemplate.aesKeyBits
    cipher.mode.aes = kTPM2_ALG_CFB

    let noBoundObject = ESYS_TR_NONE
    var session = ESYS_TR_NONE
    let startCode = Esys_StartAuthSession(
      context,
      saltKey(for: purpose),
      noBoundObject,
      ESYS_TR_NONE, ESYS_TR_NONE, ESYS_TR_NONE,
      nil,
      purpose.sessionType,
      &cipher,
      kTPM2_ALG_SHA256,
      &session)
    try TSS.requireSuccess(startCode)

    let attributes = kTPMA_SESSION_CONTINUESESSION | purpose.encryption
    let allBits = TPMA_SESSION.max
    let attributesCode = Esys_TRSess_SetAttributes(context, session, attributes, allBits)
    guard attributesCode == kTSS2_RC_SUCCESS else {
      Esys_FlushContext(context, session)
      throw .unavailable
    }
    return session
  }

  /// Adds the current values of `pcrs` to the policy of a session.
  func addCurrentValues(of pcrs: PCRMask, to session: ESYS_TR) throws(TPMError) {
    // An empty digest makes the TPM use the values that the PCRs have now.
    var emptyDigest = TPM2B_DIGEST()
    var selection = pcrs.selection
    let code = Esys_PolicyPCR(
      context,
      session,
      ESYS_TR_NONE, ESYS_TR_NONE, ESYS_TR_NONE,
      &emptyDigest,
      &selection)
    try TSS.requireSuccess(code)
  }

  /// Computes the digest of the policy that `pcrs` have the values that they have now.
  func policyDigest(for pcrs: PCRMask) throws(TPMError) -> TPM2B_DIGEST {
    try requireSHA256Bank(for: pcrs)
    let session = try startSession(to: .computePolicy)
    return try flushing(session) { () throws(TPMError) in
      try addCurrentValues(of: pcrs, to: session)
      return try TSS.copyResult { digest in
        Esys_PolicyGetDigest(
          context,
          session,
          ESYS_TR_NONE, ESYS_TR_NONE, ESYS_TR_NONE,
          &digest)
      }
    }
  }

  /// A session that carries a secret is salted under the storage key, so that its session key cannot
  /// be computed from the traffic.
  private func saltKey(for purpose: SessionPurpose) -> ESYS_TR {
    switch purpose {
    case .create, .unseal: storageKeyHandle
    case .computePolicy: ESYS_TR_NONE
    }
  }

  /// Without a SHA-256 bank, the TPM would leave the PCRs out of the policy and report no error.
  private func requireSHA256Bank(for pcrs: PCRMask) throws(TPMError) {
    var selection = pcrs.selection
    let values: TPML_DIGEST = try TSS.copyResult { values in
      Esys_PCR_Read(
        context,
        ESYS_TR_NONE, ESYS_TR_NONE, ESYS_TR_NONE,
        &selection,
        nil, nil,
        &values)
    }
    if pcrs.isEmpty { return }
    guard values.count > 0 else { throw .unavailable }
  }
}
