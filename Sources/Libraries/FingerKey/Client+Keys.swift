import FingerKeyDBus
import FingerKeyProtocol

extension Client {
  /// Prompts for a touch, and then creates a key pair. It **erases the account's earlier key**.
  ///
  /// Cancelling the task ends the prompt. After a refusal, the earlier key is still there.
  ///
  /// - Parameters:
  ///   - app: The app's id.
  ///   - account: The app's own name for the user. It can be read without a touch.
  ///   - challenge: A challenge to sign with the same touch, for registering the key.
  ///   - neverExpires: Whether the key stays however long it is unused. By default it ends after
  ///     7 days without use.
  ///   - requireHardware: Whether to refuse unless a TPM will hold the key.
  ///   - allowPassword: Whether the Linux account password can be used in place of a touch.
  ///   - prompt: How to ask for the touch.
  /// - Returns: The public key, and the signature of the challenge if there was one.
  /// - Throws: `accountMismatch` until another account's key has been deleted, `keyUnavailable` if
  ///   the TPM cannot be used, or any refusal of a prompt.
  @discardableResult
  public func createKey(
    for app: AppID,
    account: String? = nil,
    challenge: String? = nil,
    neverExpires: Bool = false,
    requireHardware: Bool = false,
    allowPassword: Bool = false,
    prompt: Prompt
  ) async throws(Refusal) -> NewKey {
    let lifetime: Lifetime = neverExpires ? .unlimited : .standard
    var options = BusDictionary()
    options[option: .account] = account.map(BusValue.string)
    options[option: .challenge] = challenge.map(BusValue.string)
    options[option: .lifetime] = lifetime.busValue
    options[option: .requireHardware] = .bool(requireHardware)
    options[option: .allowPassword] = .bool(allowPassword)
    let reply = try await call(
      .createKey,
      [.string(app.name)],
      options: options,
      prompt: prompt)
    return try NewKey(reply: reply)
  }

  /// Prompts for a touch, and then signs a challenge with the app's key.
  ///
  /// Cancelling the task ends the prompt.
  ///
  /// - Parameters:
  ///   - challenge: The server's challenge, of 1 byte to 4 KiB.
  ///   - app: The app's id.
  ///   - action: What the signature is for.
  ///   - account: The account that the key has to belong to. It is checked before the prompt.
  ///   - password: The Linux account password. With it there is no prompt. The key must have been
  ///     created with `allowPassword`.
  ///   - prompt: How to ask for the touch.
  /// - Returns: An ES256 JWS in compact form, whose `nonce` is the challenge.
  /// - Throws: `notEnabled` if there is no key, the reason why it was revoked, `accountMismatch`,
  ///   `wrongPassword`, `keyUnavailable`, or any refusal of a prompt.
  public func sign(
    _ challenge: String,
    for app: AppID,
    action: KeyAction = .signIn,
    account: String? = nil,
    password: Secret? = nil,
    prompt: Prompt
  ) async throws(Refusal) -> String {
    var options = BusDictionary()
    options[option: .action] = .name(action)
    options[option: .account] = account.map(BusValue.string)
    options[option: .password] = password.map(BusValue.bytes)
    let reply = try await call(
      .sign,
      [.string(app.name), .string(challenge)],
      options: options,
      prompt: prompt)
    guard let signature = reply.first?.string else {
      throw Refusal(.serviceUnavailable)
    }
    return signature
  }

  /// **Erases the app's key.** It never prompts.
  ///
  /// - Parameter app: The app's id.
  /// - Returns: Whether there was a key.
  /// - Throws: `notAllowed` if a sandboxed app names another app.
  @discardableResult
  public func deleteKey(for app: AppID) async throws(Refusal) -> Bool {
    let reply = try await call(.deleteKey, [.string(app.name)])
    return reply.first?.bool ?? false
  }
}
