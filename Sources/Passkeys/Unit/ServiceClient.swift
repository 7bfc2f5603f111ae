import FingerKey
import FingerKeyCTAP
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySystem

/// fingerkeyd, for one user. A browser shows no reason for a refusal, so each goes to the journal.
@EventLoop
final class ServiceClient: PasskeyService {
  private let uid: UInt32
  /// The service's grant belongs to this connection.
  private var connection: PasskeyConnection?

  init(uid: UInt32) {
    self.uid = uid
  }

  /// Gives up the grant, and ends a prompt.
  func disconnect() {
    connection.take()?.close()
  }

  func isEnabled() async throws(Refusal) -> Bool {
    defer { disconnect() }
    return try await connect().status().isEnabled
  }

  func authorize(_ authorization: PasskeyAuthorization) async throws(Refusal) {
    disconnect()
    try await call { connection throws(Refusal) in try await connection.authorizeByTouchOrPassword(authorization) }
  }

  func find(_ ids: [[UInt8]], site: String) async throws(Refusal) -> [[UInt8]] {
    try await call { connection throws(Refusal) in try await connection.find(ids, site: site) }
  }

  func create(_ creation: PasskeyCreation) async throws(Refusal) -> PasskeyResponse {
    try await call { connection throws(Refusal) in try await connection.create(creation) }
  }

  func sign(_ signing: PasskeySigning) async throws(Refusal) -> [PasskeyResponse] {
    try await call { connection throws(Refusal) in try await connection.sign(signing) }
  }

  func list() async throws(Refusal) -> [PasskeyPayload] {
    try await call { connection throws(Refusal) in try await connection.list() }
  }

  func rename(displayName: String) async throws(Refusal) {
    try await call { connection throws(Refusal) in try await connection.rename(displayName: displayName) }
  }

  func delete() async throws(Refusal) {
    _ = try await call { connection throws(Refusal) in try await connection.delete() }
  }

  private func connect() throws(Refusal) -> PasskeyConnection {
    if let connection { return connection }
    let newConnection = try PasskeyConnection(client: Client(), uid: uid)
    connection = newConnection
    return newConnection
  }

  private func call<Value>(_ body: (PasskeyConnection) async throws(Refusal) -> Value) async throws(Refusal) -> Value {
    do {
      return try await body(connect())
    } catch {
      // The connection may be broken.
      disconnect()
      if error.reason != .cancelled {
        Supervisor.logError(PasskeyMessage.wasRefused(uid: uid, message: error.message))
      }
      throw error
    }
  }
}
