internal import CFingerKeyTPM
import FingerKeyCore

package enum TPMError: Error, Sendable {
  /// The TPM refuses for good: a PCR has changed, it was cleared, or it is another TPM.
  case lost
  /// The storage key cannot be derived, because the owner hierarchy has a password.
  case ownerPassword
  /// The persistent storage key is not there, or is not one that we can use.
  case noPersistentKey
  /// Some PCR was extended between the policy and its use. It need not be one of ours.
  case pcrChanged
  /// Anything else. Trying again later may work, so nothing is to be erased.
  case unavailable
}

/// A TPM 2.0. Nothing is stored in it: what it wraps comes back as bytes that only it can use.
///
/// Every call blocks, on a real chip for up to a second, and has a connection of its own.
package struct TPM: Equatable, Sendable {
  /// The kernel's integrity measurements extend a PCR whenever a new file is opened.
  private static let unsealTries: Int = 10

  private typealias Loaded = (chip: TPMConnection, handle: ESYS_TR)

  package let tcti: String

  package init(tcti: String) { self.tcti = tcti }

  /// Wraps `key` so that it opens only on this TPM, while `pcrs` hold what they hold now. It is opened once to be sure.
  package func seal(_ key: Secret, pcrs: [Int]) throws(TPMError) -> [UInt8] {
    try creating { chip throws(TPMError) in try seal(key, pcrs: pcrs, on: chip) }
  }

  private func seal(_ key: Secret, pcrs: [Int], on chip: TPMConnection) throws(TPMError) -> [UInt8] {
    let mask = Self.mask(of: pcrs)
    var template = TPMT_PUBLIC()
    template.type = Algorithm.keyedHash
    template.objectAttributes = Attribute.bound
    template.parameters.keyedHashDetail.scheme.scheme = Algorithm.none
    template.authPolicy = try chip.policyDigest(for: Self.selection(mask))
    let object = try chip.create(template, holding: key).object
    let opened = try? chip.with(chip.load(WrappedObject(object))) { handle throws(TPMError) in
      try unseal(handle, pcrs: mask, on: chip)
    }
    guard opened == key else { throw .unavailable }
    return Crypto.frame([object, Secret(mask)]).withBytes { Array($0) }
  }

  package func unseal(_ wrapped: [UInt8]) throws(TPMError) -> Secret {
    guard let parts = Crypto.parts(of: Secret(wrapped)), parts.count == 2, parts[1].count == 3 else { throw .lost }
    let object = try WrappedObject(parts[0])
    let mask = parts[1].withBytes { Array($0) }
    return try using(object) { chip, handle throws(TPMError) in try unseal(handle, pcrs: mask, on: chip) }
  }

  /// A P-256 key whose private half never leaves the chip unwrapped.
  package func makeSigningKey() throws(TPMError) -> (wrapped: Secret, publicKey: P256PublicKey) {
    var template = TPMT_PUBLIC.ellipticKey(for: Attribute.sign)
    template.parameters.eccDetail.scheme.scheme = Algorithm.ecdsa
    template.parameters.eccDetail.scheme.details.ecdsa.hashAlg = Algorithm.sha256
    let made = try creating { chip throws(TPMError) in try chip.create(template, holding: Secret([])) }
    let point = made.description.unique.ecc
    guard let publicKey = P256PublicKey(point: [4] + point.x.number + point.y.number) else { throw .unavailable }
    return (made.object, publicKey)
  }

  /// ECDSA over a SHA-256 digest, as the 64 bytes of r and s.
  package func sign(_ digest: [UInt8], with wrapped: Secret) throws(TPMError) -> [UInt8] {
    let object = try WrappedObject(wrapped)
    return try using(object) { chip, key throws(TPMError) in try sign(digest, with: key, on: chip) }
  }

  /// Runs `body` under the persistent storage key, which needs no owner password. Where there is none that works, it
  /// runs under the derived one.
  private func creating<Value>(_ body: (TPMConnection) throws(TPMError) -> Value) throws(TPMError) -> Value {
    if let value = try? body(TPMConnection(tcti: tcti, parent: .persistent)) { return value }
    return try body(TPMConnection(tcti: tcti, parent: .derived))
  }

  /// Throws if the storage key that wrapped a sealed key cannot be had.
  package func checkStorageKey(of wrapped: [UInt8]) throws(TPMError) {
    guard let object = Crypto.parts(of: Secret(wrapped))?.first else { throw .lost }
    try using(WrappedObject(object)) { _, _ in }
  }

  /// Runs `body` with `object` loaded into the TPM.
  private func using<Value>(_ object: WrappedObject, _ body: (TPMConnection, ESYS_TR) throws(TPMError) -> Value)
    throws(TPMError) -> Value
  {
    let loaded: Loaded
    do { loaded = try load(object, under: object.parent) } catch { loaded = try load(object, after: error) }
    return try loaded.chip.with(loaded.handle) { handle throws(TPMError) in try body(loaded.chip, handle) }
  }

  private func load(_ object: WrappedObject, under parent: StorageKey) throws(TPMError) -> Loaded {
    let chip = try TPMConnection(tcti: tcti, parent: parent)
    return (chip, try chip.load(object))
  }

  /// The persistent key may be the very key that is derived, so each can stand in for the other. An object is lost only
  /// if the TPM, with no owner password in the way, has neither. That is what clearing it leaves behind.
  private func load(_ object: WrappedObject, after failure: TPMError) throws(TPMError) -> Loaded {
    switch (object.parent, failure) {
    case (.derived, .ownerPassword):
      guard let loaded = try? load(object, under: .persistent) else { throw .ownerPassword }
      return loaded
    case (.persistent, .noPersistentKey), (.persistent, .lost):
      do { return try load(object, under: .derived) } catch { throw error == .ownerPassword ? .noPersistentKey : error }
    default: throw failure
    }
  }

  private func sign(_ digest: [UInt8], with key: ESYS_TR, on chip: TPMConnection) throws(TPMError) -> [UInt8] {
    var hash = TPM2B_DIGEST()
    hash.size = fill(&hash.buffer, with: Secret(digest))
    var scheme = TPMT_SIG_SCHEME(scheme: Algorithm.none, details: TPMU_SIG_SCHEME())
    var ticket = TPMT_TK_HASHCHECK(tag: 0x8024, hierarchy: 0x4000_0007, digest: TPM2B_DIGEST())  // The null ticket.
    let signature: TPMT_SIGNATURE = try take {
      Esys_Sign(chip.context, key, Handle.password, Handle.none, Handle.none, &hash, &scheme, &ticket, &$0)
    }
    return signature.signature.ecdsa.signatureR.number + signature.signature.ecdsa.signatureS.number
  }

  private func unseal(_ object: ESYS_TR, pcrs: [UInt8], on chip: TPMConnection) throws(TPMError) -> Secret {
    for _ in 0..<Self.unsealTries {
      do { return try unsealOnce(object, pcrs: pcrs, on: chip) } catch {
        guard error == .pcrChanged else { throw error }
      }
    }
    throw .pcrChanged
  }

  private func unsealOnce(_ object: ESYS_TR, pcrs: [UInt8], on chip: TPMConnection) throws(TPMError) -> Secret {
    try chip.with(chip.startSession(.policy, encrypting: .reply)) { session throws(TPMError) in
      try chip.require(Self.selection(pcrs), in: session)
      var data: UnsafeMutablePointer<TPM2B_SENSITIVE_DATA>?
      try check(Esys_Unseal(chip.context, object, session, Handle.none, Handle.none, &data))
      guard let data else { throw .unavailable }
      defer { Esys_Free(data) }
      defer { wipe(&data.pointee) }
      let size = Int(data.pointee.size)
      return withUnsafeBytes(of: &data.pointee.buffer) { Secret($0.prefix(size)) }
    }
  }

  private static func mask(of pcrs: [Int]) -> [UInt8] {
    (0..<3).map { byte in pcrs.filter { $0 / 8 == byte }.reduce(0) { $0 | 1 << ($1 % 8) } }
  }

  private static func selection(_ mask: [UInt8]) -> TPML_PCR_SELECTION {
    var selection = TPML_PCR_SELECTION()
    selection.count = 1
    selection.pcrSelections.0.hash = Algorithm.sha256
    selection.pcrSelections.0.sizeofSelect = UInt8(
      clamping: fill(&selection.pcrSelections.0.pcrSelect, with: Secret(mask)))
    return selection
  }
}

extension TPM2B_ECC_PARAMETER {
  /// Padded to 32 bytes, as a TPM may leave out leading zeros.
  fileprivate var number: [UInt8] {
    let digits = withUnsafeBytes(of: buffer) { Array($0.prefix(Int(size))) }
    return Array(([UInt8](repeating: 0, count: 32) + digits).suffix(32))
  }
}
