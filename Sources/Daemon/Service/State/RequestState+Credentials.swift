import FingerKeyCore
import FingerKeyPolicy
import FingerKeyProtocol
import FingerKeySSH
import FingerKeyVault

extension RequestState {
  /// The record for a token or a key that is being created.
  func newRecord(
    boundTo binding: Binding,
    sealedWith key: SealingKey,
    options: CreationOptions
  ) -> CredentialRecord {
    var record = CredentialRecord(binding, given: policyInput)
    record.configure(
      account: options.account,
      lifetime: options.lifetime,
      allowsPassword: options.allowsPassword,
      isLasting: options.isLasting)
    record.protection = key.protection
    return record
  }

  /// Creating a credential clears the app's `declined` flag.
  mutating func clearDeclined(of app: AppID) {
    userState.apps[app]?.isDeclined = false
  }

  /// Describes a credential without its secret, if it exists.
  func describe(_ id: CredentialID) -> CredentialPayload? {
    guard let record = userState.records[id] else { return nil }
    var credential = CredentialPayload(kind: id.kind, app: id.app)
    credential.account = record.account
    credential.created = record.created
    credential.lastUsed = record.lastUsed
    credential.expires = record.expiry(as: id.kind, under: settings.policy)
    credential.expiresUnused = record.expiryIfUnused(as: id.kind, under: settings.policy)
    credential.protection = record.protection
    credential.allowsPassword = record.allowsPassword
    credential.isLasting = record.isLasting
    credential.suspension = userState.suspension(of: id, given: policyInput)
    if id.kind == .sshKey, let blob = record.sshPublicKey?.blob {
      credential.sshKey = SSHKeyPayload(blob: blob, fingerprint: SSHForms.fingerprint(of: blob))
    } else if let key = record.p256PublicKey {
      credential.publicKey = PublicKeyPayload(id: key.id, pem: key.pem, jwk: key.jwk)
    }
    if let revocation = userState.revocation(of: id, given: policyInput) {
      credential.revocation = explain(revocation, of: id)
    }
    return credential
  }

  /// Describes a credential that the policy has just allowed to be created or used.
  func describeExisting(_ id: CredentialID) throws(Refusal) -> CredentialPayload {
    guard let credential = describe(id) else { throw Refusal(.serviceUnavailable) }
    return credential
  }
}

extension CredentialRecord {
  var p256PublicKey: P256PublicKey? {
    guard let publicKey else { return nil }
    return P256PublicKey(point: publicKey)
  }

  var sshPublicKey: SSHPublicKey? {
    p256PublicKey.map { SSHPublicKey(point: $0.point) }
  }
}
