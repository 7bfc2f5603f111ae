import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySystem

/// The calls about passkeys. The service gives a grant to a connection, so `authorize` and its operation share one.
@EventLoop
package final class PasskeyConnection {
  /// The refusals of a touch that the account password gets past.
  package nonisolated static let reasonsToAskPassword: [Reason] = [
    .passwordChosen, .tooManyAttempts, .lockedOut, .idle, .enrollmentChanged, .passwordChanged, .enrollmentUnknown,
    .disabledByAdmin, .noReader, .notEnrolled, .lidClosed, .readerError,
  ]

  private let client: Client
  private let uid: UInt32?
  private let connection: any Connection

  /// The owner has to call `close`.
  ///
  /// - Parameter uid: The user whom the passkey device serves. No other program may give one.
  package init(client: Client, uid: UInt32? = nil) throws(Refusal) {
    self.client = client
    self.uid = uid
    connection = try client.openConnection()
  }

  package func close() {
    connection.close()
  }

  package func status() async throws(Refusal) -> PasskeyStatus {
    let reply = try await call(.getPasskeyStatus)
    return PasskeyStatus(reply?.dictionary ?? [:])
  }

  /// Returns those of the ids that are passkeys for the site.
  package func find(_ ids: [[UInt8]], site: String) async throws(Refusal) -> [[UInt8]] {
    var options = BusDictionary()
    options[option: .ids] = .passkeyIDs(ids)
    let reply = try await call(.findPasskeys, [.string(site)], options: options)
    let found = reply?.array ?? []
    return found.compactMap { $0.bytes?.unprotectedBytes }
  }

  // MARK: Getting a grant

  package func authorize(_ authorization: PasskeyAuthorization, prompt: Prompt) async throws(Refusal) {
    try await call(.authorizePasskey, authorization.values, options: authorization.options, prompt: prompt)
  }

  /// Asks for a touch. If the finger cannot be used, the system prompt then asks for the account password.
  package func authorizeByTouchOrPassword(_ authorization: PasskeyAuthorization) async throws(Refusal) {
    let prompt = Prompt(reason: nil)
    do {
      try await authorize(authorization, prompt: prompt)
    } catch {
      guard Self.reasonsToAskPassword.contains(error.reason) else { throw error }
      var withPassword = authorization
      withPassword.asksPasswordAfter = error.reason
      try await authorize(withPassword, prompt: prompt)
    }
  }

  // MARK: Using it

  package func create(_ creation: PasskeyCreation) async throws(Refusal) -> PasskeyResponse {
    let reply = try await call(.createPasskey, creation.values, options: creation.options)
    guard let response = reply?.dictionary.flatMap(PasskeyResponse.init) else { throw Refusal(.serviceUnavailable) }
    return response
  }

  package func sign(_ signing: PasskeySigning) async throws(Refusal) -> [PasskeyResponse] {
    let reply = try await call(.signWithPasskeys, signing.values, options: signing.options)
    let entries = reply?.dictionaries ?? []
    return entries.compactMap(PasskeyResponse.init)
  }

  /// Only the passkey device needs a grant for this.
  package func list() async throws(Refusal) -> [PasskeyPayload] {
    let entries = try await call(.listPasskeys)?.dictionaries ?? []
    return entries.compactMap(PasskeyPayload.init)
  }

  package func rename(displayName: String) async throws(Refusal) {
    var options = BusDictionary()
    options[option: .displayName] = .string(displayName)
    try await call(.renamePasskey, options: options)
  }

  @discardableResult
  package func delete() async throws(Refusal) -> Int {
    try await call(.deletePasskeys)?.integer ?? 0
  }

  @discardableResult
  private func call(
    _ method: MethodName,
    _ arguments: [BusValue] = [],
    options: BusDictionary = [:],
    prompt: Prompt? = nil
  ) async throws(Refusal) -> BusValue? {
    var allOptions = options
    allOptions[option: .uid] = uid.map(BusValue.uint32)
    return try await client.call(method, arguments, options: allOptions, prompt: prompt, on: connection).first
  }
}
