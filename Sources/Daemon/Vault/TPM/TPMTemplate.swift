internal import CFingerKeyTPM

/// Describes the objects that we ask a TPM to create.
enum TPMTemplate {
  static let aesKeyBits: UInt16 = 128

  /// The object cannot be moved, and a refusal does not count towards the TPM's own lock-out.
  private static let boundToTPM: TPMA_OBJECT =
    kTPMA_OBJECT_FIXEDTPM | kTPMA_OBJECT_FIXEDPARENT | kTPMA_OBJECT_NODA

  /// The TPM generates the key, and using it needs no policy.
  private static let generatedInTPM: TPMA_OBJECT =
    kTPMA_OBJECT_SENSITIVEDATAORIGIN | kTPMA_OBJECT_USERWITHAUTH

  /// The key can only wrap other objects.
  private static let wrapsObjects: TPMA_OBJECT =
    kTPMA_OBJECT_RESTRICTED | kTPMA_OBJECT_DECRYPT

  /// The attributes that any storage key must have.
  static let storageKeyAttributes: TPMA_OBJECT = boundToTPM | generatedInTPM | wrapsObjects

  /// The TPM derives the storage key from its seed and this template. After any change to the
  /// template it would derive another key, and no stored object would load.
  static func storageKey() -> TPMT_PUBLIC {
    var key = p256Key(attributes: storageKeyAttributes)
    key.parameters.eccDetail.symmetric.algorithm = kTPM2_ALG_AES
    key.parameters.eccDetail.symmetric.keyBits.aes = aesKeyBits
    key.parameters.eccDetail.symmetric.mode.aes = kTPM2_ALG_CFB
    return key
  }

  /// A key for ECDSA with SHA-256.
  static func signingKey() -> TPMT_PUBLIC {
    let attributes = boundToTPM | generatedInTPM | kTPMA_OBJECT_SIGN_ENCRYPT
    var key = p256Key(attributes: attributes)
    key.parameters.eccDetail.scheme.scheme = kTPM2_ALG_ECDSA
    key.parameters.eccDetail.scheme.details.ecdsa.hashAlg = kTPM2_ALG_SHA256
    return key
  }

  /// Data that the TPM releases only to a session that satisfies `policy`.
  static func sealedData(policy: TPM2B_DIGEST) -> TPMT_PUBLIC {
    var object = TPMT_PUBLIC()
    object.type = kTPM2_ALG_KEYEDHASH
    object.nameAlg = kTPM2_ALG_SHA256
    object.objectAttributes = boundToTPM
    object.parameters.keyedHashDetail.scheme.scheme = kTPM2_ALG_NULL
    object.authPolicy = policy
    return object
  }

  private static func p256Key(attributes: TPMA_OBJECT) -> TPMT_PUBLIC {
    var key = TPMT_PUBLIC()
    key.type = kTPM2_ALG_ECC
    key.nameAlg = kTPM2_ALG_SHA256
    key.objectAttributes = attributes
    key.parameters.eccDetail.curveID = kTPM2_ECC_NIST_P256
    key.parameters.eccDetail.symmetric.algorithm = kTPM2_ALG_NULL
    key.parameters.eccDetail.scheme.scheme = kTPM2_ALG_NULL
    key.parameters.eccDetail.kdf.scheme = kTPM2_ALG_NULL
    return key
  }
}
