import FingerKeyDBus
import FingerKeyProtocol
import FingerKeySystem

extension Client {
  /// Prompts for a touch, and then stores a token. It **erases the app's earlier token**.
  ///
  /// Cancelling the task ends the prompt. After a refusal, the earlier token is still there.
  ///
  /// - Parameters:
  ///   - secret: The token, of 1 byte to 64 KiB.
  ///   - app: The app's id.
  ///   - account: The app's own name for the user. It can be read without a touch.
  ///   - context: A text of up to 16 KiB that is sealed and released with the token.
  ///   - lifetime: How long the token may be used.
  ///   - requireHardware: Whether to refuse unless a TPM will protect the token.
  ///   - allowPassword: Whether the Linux account password can release it in place of a touch.
  ///   - prompt: How to ask for the touch.
  /// - Returns: The description of the new token.
  /// - Throws: `keyUnavailable` if the TPM cannot be used, `notAllowed` if the earlier token is a lasting one, or any
  ///   refusal of a prompt.
  @discardableResult
  public func storeToken(
    _ secret: Secret,
    for app: AppID,
    account: String? = nil,
    context: String? = nil,
    lifetime: Lifetime = .standard,
    requireHardware: Bool = false,
    allowPassword: Bool = false,
    prompt: Prompt
  ) async throws(Refusal) -> Credential {
    var options = BusDictionary()
    options[option: .account] = account.map(BusValue.string)
    options[option: .context] = context.map(BusValue.string)
    options[option: .lifetime] = lifetime.busValue
    options[option: .requireHardware] = .bool(requireHardware)
    options[option: .allowPassword] = .bool(allowPassword)
    return try await storeToken(secret, for: app, options: options, prompt: prompt)
  }

  /// Prompts for a touch, and then stores a token that may be the only copy. It **erases the app's earlier token**.
  ///
  /// A lasting token never expires. A change of fingers or a forced password reset only suspends the finger for it,
  /// until `trust`. The account password always opens it. It is lost if the TPM that protects it is cleared.
  ///
  /// Cancelling the task ends the prompt. After a refusal, the earlier token is still there.
  ///
  /// - Parameters:
  ///   - secret: The token, of 1 byte to 64 KiB.
  ///   - app: The app's id.
  ///   - account: The app's own name for the user. It can be read without a touch.
  ///   - context: A text of up to 16 KiB that is sealed and released with the token.
  ///   - requireHardware: Whether to refuse unless a TPM will protect the token.
  ///   - prompt: How to ask for the touch.
  /// - Returns: The description of the new token.
  /// - Throws: `keyUnavailable` if the TPM cannot be used, the `suspension` of an earlier lasting token, or any
  ///   refusal of a prompt.
  @discardableResult
  public func storeLastingToken(
    _ secret: Secret,
    for app: AppID,
    account: String? = nil,
    context: String? = nil,
    requireHardware: Bool = false,
    prompt: Prompt
  ) async throws(Refusal) -> Credential {
    var options = BusDictionary()
    options[option: .account] = account.map(BusValue.string)
    options[option: .context] = context.map(BusValue.string)
    options[option: .requireHardware] = .bool(requireHardware)
    options[option: .lasting] = .bool(true)
    return try await storeToken(secret, for: app, options: options, prompt: prompt)
  }

  /// Prompts for a touch, and then releases the app's token.
  ///
  /// Cancelling the task ends the prompt.
  ///
  /// - Parameters:
  ///   - app: The app's id.
  ///   - account: The account that the token has to belong to. It is checked before the prompt.
  ///   - password: The Linux account password. With it there is no prompt. The token must be lasting,
  ///     or have been stored with `allowPassword`.
  ///   - prompt: How to ask for the touch.
  /// - Returns: The token with its context.
  /// - Throws: `notEnabled` if there is no token, the reason why it was revoked or suspended,
  ///   `accountMismatch`, `wrongPassword`, `keyUnavailable`, or any refusal of a prompt.
  public func token(
    for app: AppID,
    account: String? = nil,
    password: Secret? = nil,
    prompt: Prompt
  ) async throws(Refusal) -> Token {
    var options = BusDictionary()
    options[option: .account] = account.map(BusValue.string)
    options[option: .password] = password.map(BusValue.bytes)
    let reply = try await call(
      .getToken,
      [.string(app.name)],
      options: options,
      prompt: prompt)
    return try Token(reply: reply)
  }

  /// Prompts for one touch, and **replaces the app's token** with what `exchange` makes of it.
  ///
  /// If anything fails, or the task is cancelled, the old token stays. The account, the context and
  /// the expiry stay in any case.
  ///
  /// - Parameters:
  ///   - app: The app's id.
  ///   - account: The account that the token has to belong to. It is checked before the prompt.
  ///   - prompt: How to ask for the touch.
  ///   - exchange: Gets the old token and returns the new secret, within five minutes.
  /// - Returns: The new token.
  /// - Throws: What `exchange` throws, or a `Refusal` as from `token`. It is `notAllowed` if the
  ///   five minutes are over, or another token was stored in the meantime.
  @discardableResult
  public func refreshToken(
    for app: AppID,
    account: String? = nil,
    prompt: Prompt,
    exchange: (Token) async throws -> Secret
  ) async throws -> Token {
    // The service gives the permit to replace the token to one connection.
    let connection = try await openConnection()
    defer { EventLoop.start { connection.close() } }

    var options = BusDictionary()
    options[option: .account] = account.map(BusValue.string)
    options[option: .refresh] = .bool(true)
    let reply = try await call(
      .getToken,
      [.string(app.name)],
      options: options,
      prompt: prompt,
      on: connection)
    let oldToken = try Token(reply: reply)

    let newSecret = try await exchange(oldToken)
    try await call(
      .replaceToken,
      [.string(app.name), .bytes(newSecret)],
      on: connection)
    return Token(
      secret: newSecret,
      context: oldToken.context,
      credential: oldToken.credential)
  }

  /// **Erases the app's token.** It never prompts.
  ///
  /// - Parameter app: The app's id.
  /// - Returns: Whether there was a token.
  /// - Throws: `notAllowed` if a sandboxed app names another app.
  @discardableResult
  public func deleteToken(for app: AppID) async throws(Refusal) -> Bool {
    let reply = try await call(.deleteToken, [.string(app.name)])
    return reply.first?.bool ?? false
  }

  private func storeToken(
    _ secret: Secret,
    for app: AppID,
    options: BusDictionary,
    prompt: Prompt
  ) async throws(Refusal) -> Credential {
    let reply = try await call(
      .storeToken,
      [.string(app.name), .bytes(secret)],
      options: options,
      prompt: prompt)
    return try Credential(reply: CredentialPayload(reply: reply.first))
  }
}
