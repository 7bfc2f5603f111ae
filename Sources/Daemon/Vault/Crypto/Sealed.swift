import FingerKeyCore
import FingerKeyPolicy

/// A credential's secret as it is stored.
/// It opens only for the owner, app, account and binding that it was sealed for.
package struct Sealed: Equatable, Sendable {
  /// The result of `Crypto.seal`.
  package let box: [UInt8]
  /// The key of this box, wrapped by a TPM. It is nil if the host key sealed the box.
  package let wrappedKey: [UInt8]?

  package init(box: [UInt8], wrappedKey: [UInt8]? = nil) {
    self.box = box
    self.wrappedKey = wrappedKey
  }

  /// Encrypts `parts` under `key`.
  package init(
    _ parts: [Secret],
    key: Secret,
    wrappedKey: [UInt8]? = nil,
    for id: CredentialID,
    _ record: CredentialRecord,
    of owner: Owner
  ) throws(VaultError) {
    self.wrappedKey = wrappedKey
    box = try Crypto.seal(
      Crypto.frame(parts),
      key: key,
      associatedData: Self.associatedData(id, record, owner))
  }

  /// Decrypts the parts. Returns nil if the key, the credential or the owner is not the original one.
  package func open(
    key: Secret,
    for id: CredentialID,
    _ record: CredentialRecord,
    of owner: Owner
  ) -> [Secret]? {
    let plaintext = Crypto.open(
      box,
      key: key,
      associatedData: Self.associatedData(id, record, owner))
    guard let plaintext else { return nil }
    return Crypto.parts(of: plaintext)
  }

  /// These values and their order are part of the stored format. After any change to them, no stored
  /// secret would open.
  private static func associatedData(
    _ id: CredentialID,
    _ record: CredentialRecord,
    _ owner: Owner
  ) -> Secret {
    let openedBy = record.allowsPassword ? "password" : "touch"
    // A lasting secret outlives the fingers that it was stored with. No digest is as short as this word.
    let enrollment = record.isLasting ? Secret("lasting") : Secret(record.binding?.enrollment ?? [])
    let names = [
      Secret("fingerkey 1"),
      Secret(id.kind.rawValue),
      Secret(id.app?.name ?? ""),
      Secret(record.account ?? ""),
      Secret(openedBy),
    ]
    let bindings = [
      Secret(record.binding?.machine ?? []),
      enrollment,
      Secret(record.publicKey ?? []),
    ]
    return Crypto.frame(names + owner.parts + bindings)
  }
}
