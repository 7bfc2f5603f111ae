import FingerKeyCore
import FingerKeyPolicy
import FingerKeyProtocol

/// A passkey as it is stored. Its secrets open only for its owner, its machine, its site and its account's id.
package struct StoredPasskey: Equatable, Sendable {
  package struct Secrets: Sendable {
    /// For a TPM's key this is the wrapped form.
    package let privateKey: Secret
    /// The key of the extension hmac-secret.
    package let hmacKey: Secret

    package init(privateKey: Secret, hmacKey: Secret) {
      self.privateKey = privateKey
      self.hmacKey = hmacKey
    }
  }

  package var details: PasskeyPayload
  package let sealed: Sealed

  init(details: PasskeyPayload, sealed: Sealed) {
    self.details = details
    self.sealed = sealed
    self.details.protection = sealed.wrappedKey == nil ? .hostKey : .tpm
  }

  /// Encrypts the secrets under `key`.
  package init(
    _ details: PasskeyPayload,
    secrets: Secrets,
    key: Secret,
    wrappedKey: [UInt8]?,
    of owner: Owner,
    on machine: Digest
  ) throws(VaultError) {
    let box = try Crypto.seal(
      Crypto.frame([secrets.privateKey, secrets.hmacKey]),
      key: key,
      associatedData: Self.associatedData(details, owner, machine))
    self.init(details: details, sealed: Sealed(box: box, wrappedKey: wrappedKey))
  }

  /// Returns nil if the key, or anything that the secrets are bound to, is not the original one.
  package func open(key: Secret, of owner: Owner, on machine: Digest) -> Secrets? {
    let associatedData = Self.associatedData(details, owner, machine)
    guard let plaintext = Crypto.open(sealed.box, key: key, associatedData: associatedData) else { return nil }
    guard let parts = Crypto.parts(of: plaintext), parts.count == 2 else { return nil }
    return Secrets(privateKey: parts[0], hmacKey: parts[1])
  }

  /// These values and their order are part of the stored format. The names are not among them, because they can change.
  private static func associatedData(_ details: PasskeyPayload, _ owner: Owner, _ machine: Digest) -> Secret {
    var parts = [
      Secret("fingerkey passkey 1"),
      Secret(machine),
      Secret(details.id),
      Secret(details.site),
      Secret(details.userHandle),
      Secret(details.point),
    ]
    parts += owner.parts
    return Crypto.frame(parts)
  }
}
