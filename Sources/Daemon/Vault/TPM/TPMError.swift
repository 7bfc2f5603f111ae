/// Why a TPM operation failed. Only `lost` allows a secret to be erased.
package enum TPMError: Error, Sendable {
  /// The TPM refuses permanently: a PCR has changed, the TPM was cleared, or it is another TPM.
  case lost
  /// The storage key cannot be derived, because the owner hierarchy has a password.
  case ownerPassword
  /// The persistent storage key is missing, or is not one that we can use.
  case noPersistentKey
  /// A PCR was extended between building the policy and using it. It may be a PCR that we do not use.
  case pcrChanged
  /// Any other failure. A later attempt may work, so nothing must be erased.
  case unavailable
}
