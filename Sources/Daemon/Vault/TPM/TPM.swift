internal import CFingerKeyTPM
import FingerKeyCore

/// A TPM 2.0. Nothing is stored in the chip. It returns wrapped objects that only it can use.
///
/// Every call opens its own connection and blocks. On a real chip, that takes up to a second.
package struct TPM: Equatable, Sendable {
  /// How tss2 reaches the TPM, such as `device:/dev/tpmrm0`.
  package let tcti: String

  package init(tcti: String) {
    self.tcti = tcti
  }

  // MARK: Sealing

  /// Wraps `key` so that it opens only on this TPM, and only while `pcrs` have their current values.
  ///
  /// - Returns: Two framed parts: the wrapped object and the PCR mask.
  package func seal(_ key: Secret, pcrs: [Int]) throws(TPMError) -> [UInt8] {
    let mask = PCRMask(pcrs: pcrs)
    return try withAnyStorageKey { connection throws(TPMError) in
      let policy = try connection.policyDigest(for: mask)
      let template = TPMTemplate.sealedData(policy: policy)
      let object = try connection.create(template, holding: key).encoded()

      // Open it once, so that a key that cannot be opened is never stored.
      let reopened = try? Self.loadAndUnseal(object, pcrs: mask, on: connection)
      guard reopened == key else { throw .unavailable }
      return Crypto.frame([object, Secret(mask.bytes)]).unprotectedBytes
    }
  }

  /// Opens the result of `seal`.
  ///
  /// - Parameters:
  ///   - signingKey: Gets the key that `findSigningKey` returns. Deriving the storage key is slow, so it is done once.
  ///   - findSigningKey: Returns a result of `makeSigningKey` that the unsealed key protects, if there is one.
  package func unseal(
    _ wrapped: [UInt8],
    loading signingKey: LoadedSigningKey? = nil,
    from findSigningKey: (Secret) -> Secret? = { _ in nil }
  ) throws(TPMError) -> Secret {
    guard let parts = Crypto.parts(of: Secret(wrapped)) else { throw .lost }
    guard parts.count == 2 else { throw .lost }
    guard let mask = PCRMask(stored: parts[1]) else { throw .lost }
    let object = try WrappedObject(decoding: parts[0])
    let loaded = try load(object)
    let key = try loaded.connection.flushing(loaded.handle) { () throws(TPMError) in
      try loaded.connection.unseal(loaded.handle, pcrs: mask)
    }
    if let signingKey, let wrappedSigningKey = findSigningKey(key) {
      signingKey.load(wrappedSigningKey, on: loaded.connection)
    }
    return key
  }

  /// Throws if the storage key that wrapped the result of `seal` is not available.
  package func checkStorageKey(of wrapped: [UInt8]) throws(TPMError) {
    guard let parts = Crypto.parts(of: Secret(wrapped)) else { throw .lost }
    guard let encodedObject = parts.first else { throw .lost }
    let object = try WrappedObject(decoding: encodedObject)
    try withLoaded(object) { _, _ in }
  }

  private static func loadAndUnseal(
    _ encodedObject: Secret,
    pcrs: PCRMask,
    on connection: TPMConnection
  ) throws(TPMError) -> Secret {
    let object = try WrappedObject(decoding: encodedObject)
    let handle = try connection.load(object)
    return try connection.flushing(handle) { () throws(TPMError) in
      try connection.unseal(handle, pcrs: pcrs)
    }
  }

  // MARK: Signing

  /// Generates a P-256 key. Its private half leaves the chip only in wrapped form.
  ///
  /// - Parameter signingKey: Gets the new key, if it is to sign at once.
  package func makeSigningKey(
    loading signingKey: LoadedSigningKey? = nil
  ) throws(TPMError) -> (wrapped: Secret, publicKey: P256PublicKey) {
    let key = try withAnyStorageKey { connection throws(TPMError) in
      let key = try connection.create(TPMTemplate.signingKey(), holding: Secret([]))
      signingKey?.load(try key.encoded(), on: connection)
      return key
    }
    let wrapped = try key.encoded()

    let coordinates = key.publicPart.publicArea.unique.ecc
    var point = [P256PublicKey.uncompressedMarker]
    point += coordinates.x.paddedBytes
    point += coordinates.y.paddedBytes
    guard let publicKey = P256PublicKey(point: point) else { throw .unavailable }
    return (wrapped, publicKey)
  }

  /// Signs a SHA-256 digest with ECDSA. The signature is the 64 bytes of r and s.
  package func sign(_ digest: [UInt8], with wrapped: Secret) throws(TPMError) -> [UInt8] {
    let key = try WrappedObject(decoding: wrapped)
    return try withLoaded(key) { connection, handle throws(TPMError) in
      try connection.sign(digest, with: handle)
    }
  }

  // MARK: Choosing the storage key

  private struct LoadedObject {
    let connection: TPMConnection
    let handle: ESYS_TR
  }

  /// Runs `body` with the persistent storage key, which needs no owner password. If that fails for any
  /// reason, runs it again with the derived key.
  private func withAnyStorageKey<Value>(
    _ body: (TPMConnection) throws(TPMError) -> Value
  ) throws(TPMError) -> Value {
    do {
      return try body(TPMConnection(tcti: tcti, storageKey: .persistent))
    } catch {
      return try body(TPMConnection(tcti: tcti, storageKey: .derived))
    }
  }

  /// Runs `body` while `object` is loaded in the TPM.
  private func withLoaded<Value>(
    _ object: WrappedObject,
    _ body: (TPMConnection, ESYS_TR) throws(TPMError) -> Value
  ) throws(TPMError) -> Value {
    let loaded = try load(object)
    return try loaded.connection.flushing(loaded.handle) { () throws(TPMError) in
      try body(loaded.connection, loaded.handle)
    }
  }

  /// The caller must flush the object.
  private func load(_ object: WrappedObject) throws(TPMError) -> LoadedObject {
    do {
      return try load(object, under: object.parent)
    } catch {
      return try loadUnderOtherKey(object, after: error)
    }
  }

  private func load(
    _ object: WrappedObject,
    under storageKey: StorageKey
  ) throws(TPMError) -> LoadedObject {
    let connection = try TPMConnection(tcti: tcti, storageKey: storageKey)
    let handle = try connection.load(object)
    return LoadedObject(connection: connection, handle: handle)
  }

  /// Tries the other storage key, because the persistent key may be the same key as the derived one.
  ///
  /// An object is lost only if the TPM has neither key and no owner password prevents the attempt.
  /// That is the state of a TPM that was cleared.
  private func loadUnderOtherKey(
    _ object: WrappedObject,
    after failure: TPMError
  ) throws(TPMError) -> LoadedObject {
    switch object.parent {
    case .derived:
      guard failure == .ownerPassword else { throw failure }
      do {
        return try load(object, under: .persistent)
      } catch {
        // The object may load again once the owner password is removed.
        throw .ownerPassword
      }
    case .persistent:
      let keyIsMissingOrReplaced = failure == .noPersistentKey || failure == .lost
      guard keyIsMissingOrReplaced else { throw failure }
      do {
        return try load(object, under: .derived)
      } catch {
        // A cleared TPM has no owner password, so the persistent key may still be restored.
        if error == .ownerPassword { throw .noPersistentKey }
        throw error
      }
    }
  }
}
