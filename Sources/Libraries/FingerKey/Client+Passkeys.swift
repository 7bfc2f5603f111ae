import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySystem

extension Client {
  /// Lists the user's passkeys. It never prompts.
  ///
  /// - Returns: The passkeys in the order of their sites, and the newest first for each site.
  /// - Throws: `notAllowed` for a sandboxed app.
  @EventLoop
  public func passkeys() async throws(Refusal) -> [Passkey] {
    let connection = try PasskeyConnection(client: self)
    defer { connection.close() }
    return try await connection.list().map(Passkey.init(payload:))
  }

  @EventLoop
  package func passkeyStatus() async throws(Refusal) -> PasskeyStatus {
    let connection = try PasskeyConnection(client: self)
    defer { connection.close() }
    return try await connection.status()
  }

  /// Gives the user the passkey device, which exists when this returns. It never prompts.
  package func enablePasskeys() async throws(Refusal) {
    try await call(.enablePasskeys)
  }

  /// Takes the device away. It erases nothing, and never prompts.
  package func disablePasskeys() async throws(Refusal) {
    try await call(.disablePasskeys)
  }

  /// **Erases passkeys**, after a touch or with the account password, and returns their number.
  ///
  /// - Parameter ids: Up to `Limits.passkeysPerSite` ids. Nil stands for all of the user's passkeys.
  @EventLoop
  @discardableResult
  package func deletePasskeys(
    _ ids: [[UInt8]]?,
    password: Secret? = nil,
    prompt: Prompt
  ) async throws(Refusal) -> Int {
    var authorization = PasskeyAuthorization(.delete, ids: ids)
    authorization.isForAll = ids == nil
    authorization.password = password

    let connection = try PasskeyConnection(client: self)
    defer { connection.close() }
    do {
      try await connection.authorize(authorization, prompt: prompt)
    } catch {
      // The user has pressed the system prompt's button, and expects its password field.
      guard error.reason == .passwordChosen else { throw error }
      authorization.asksPasswordAfter = error.reason
      try await connection.authorize(authorization, prompt: prompt)
    }
    return try await connection.delete()
  }
}
