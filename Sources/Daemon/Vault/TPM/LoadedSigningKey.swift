internal import CFingerKeyTPM
import FingerKeyCore

/// Keeps one signing key loaded in a TPM, so that a signature then takes a single command.
///
/// SAFETY: it is not thread-safe. The service's TPM queue runs one job at a time, and only those jobs use it.
package final class LoadedSigningKey: @unchecked Sendable {
  private struct Loaded {
    let wrapped: Secret
    let connection: TPMConnection
    let handle: ESYS_TR
  }

  private var loaded: Loaded?

  package init() {}

  /// Loads the key under the connection's storage key. After a failure, `sign` does the whole work and reports it.
  func load(_ wrapped: Secret, on connection: TPMConnection) {
    guard let object = try? WrappedObject(decoding: wrapped) else { return }
    guard let handle = try? connection.load(object) else { return }
    // A TPM has room for only about three objects, and other jobs may run before the touch.
    connection.releaseStorageKey()
    loaded = Loaded(wrapped: wrapped, connection: connection, handle: handle)
  }

  /// Signs a SHA-256 digest with ECDSA. The signature is the 64 bytes of r and s.
  package func sign(_ digest: [UInt8], with wrapped: Secret, in tpm: TPM) throws(TPMError) -> [UInt8] {
    if let loaded, loaded.wrapped == wrapped {
      if let signature = try? loaded.connection.sign(digest, with: loaded.handle) { return signature }
      // The TPM may have been reset since.
      unload()
    }
    return try tpm.sign(digest, with: wrapped)
  }

  package func unload() {
    guard let loaded else { return }
    Esys_FlushContext(loaded.connection.context, loaded.handle)
    self.loaded = nil
  }
}
