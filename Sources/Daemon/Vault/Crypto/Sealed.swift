import FingerKeyCore
import FingerKeyPolicy

/// Whose state it is. A name can be given to a new account, so both must agree.
package struct Owner: Hashable, Sendable {
  package let name: String
  package let uid: UInt32

  package init(name: String, uid: UInt32) { (self.name, self.uid) = (name, uid) }

  var parts: [Secret] { [Secret(name), Secret(String(uid))] }
}

/// A credential's secret as it is stored. It opens only for the owner, app, account and binding it was sealed for.
package struct Sealed: Equatable, Sendable {
  package let box: [UInt8]
  /// The box's own key, as a TPM wrapped it. Nil if the host key sealed the box.
  package let wrappedKey: [UInt8]?

  package init(box: [UInt8], wrappedKey: [UInt8]? = nil) { (self.box, self.wrappedKey) = (box, wrappedKey) }

  package init(
    _ parts: [Secret], key: Secret, wrappedKey: [UInt8]? = nil, for id: CredentialID, _ record: CredentialRecord,
    of owner: Owner
  )
    throws(VaultError)
  {
    self.wrappedKey = wrappedKey
    box = try Crypto.seal(Crypto.frame(parts), key: key, bound: Self.boundData(id, record, owner))
  }

  package func open(key: Secret, for id: CredentialID, _ record: CredentialRecord, of owner: Owner) -> [Secret]? {
    Crypto.open(box, key: key, bound: Self.boundData(id, record, owner)).flatMap(Crypto.parts)
  }

  private static func boundData(_ id: CredentialID, _ record: CredentialRecord, _ owner: Owner) -> Secret {
    let names = [
      "fingerkey 1", id.kind.rawValue, id.app?.name ?? "", record.account ?? "",
      record.allowsPassword ? "password" : "touch",
    ]
    let digests = [record.binding?.machine, record.binding?.enrollment, record.publicKey]
    return Crypto.frame(names.map { Secret($0) } + owner.parts + digests.map { Secret($0 ?? []) })
  }
}
