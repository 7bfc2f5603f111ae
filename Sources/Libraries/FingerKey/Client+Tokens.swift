import FingerKeyDBus
import FingerKeySystem

extension Client {
  /// Prompts for a touch, then stores `secret` in place of the app's earlier token. A refusal leaves that one whole.
  ///
  /// `account` can be read without a touch. `context` is sealed and released with the token. With `allowPassword`, the Linux
  /// account password can stand in for the touch that releases it.
  @discardableResult
  public func storeToken(
    _ secret: Secret, for app: AppID, account: String? = nil, context: String? = nil, lifetime: Lifetime = .standard,
    requireHardware: Bool = false, allowPassword: Bool = false, prompt: Prompt
  ) async throws(Refusal) -> Credential {
    let seconds: BusValue? =
      switch lifetime {
      case .standard: nil
      case .atMost(let time): .count(max(time.wholeSeconds, 1))
      case .unlimited: .count(0)
      }
    let options: [String: BusValue?] = [
      "account": account.map(BusValue.string), "context": context.map(BusValue.string), "lifetime": seconds,
      "require-hardware": .bool(requireHardware), "allow-password": .bool(allowPassword),
    ]
    let reply = try await call("StoreToken", [.string(app.name), .bytes(secret)], options: options, prompt)
    return try Credential(reply: reply.first)
  }

  /// Prompts for a touch, then gives the token back. With `account`, another account's token is refused first.
  /// With the Linux account's `password` there is no prompt, if the token was stored to allow that.
  public func token(for app: AppID, account: String? = nil, password: Secret? = nil, prompt: Prompt)
    async throws(Refusal) -> Token
  {
    let options = ["account": account.map(BusValue.string), "password": password.map(BusValue.bytes)]
    return try Token(reply: await call("GetToken", [.string(app.name)], options: options, prompt))
  }

  /// Prompts for one touch, gives the token to `exchange`, and stores what that returns within five minutes.
  ///
  /// If anything fails, the old token stays. The account, the context and the expiry stay in any case.
  /// It throws a `Refusal`, or what `exchange` throws.
  @discardableResult
  public func refreshToken(
    for app: AppID, account: String? = nil, prompt: Prompt, exchange: (Token) async throws -> Secret
  ) async throws -> Token {
    let connection = try await openConnection()
    defer { EventLoop.start { connection.close() } }
    let options: [String: BusValue?] = ["account": account.map(BusValue.string), "refresh": .bool(true)]
    let old = try Token(reply: await call("GetToken", [.string(app.name)], options: options, prompt, on: connection))
    let new = try await exchange(old)
    try await call("ReplaceToken", [.string(app.name), .bytes(new)], on: connection)
    return Token(secret: new, context: old.context, credential: old.credential)
  }

  /// Erases the app's token, and says whether there was one. Never prompts.
  @discardableResult
  public func deleteToken(for app: AppID) async throws(Refusal) -> Bool {
    try await call("DeleteToken", [.string(app.name)]).first?.bool ?? false
  }
}

extension Credential {
  init(reply: BusValue?) throws(Refusal) {
    guard let credential = reply?.dictionary.flatMap(Credential.init) else { throw Refusal(.serviceUnavailable) }
    self = credential
  }
}

extension Token {
  init(reply: [BusValue]) throws(Refusal) {
    guard let secret = reply.first?.bytes else { throw Refusal(.serviceUnavailable) }
    self.init(
      secret: secret, context: reply.last?.dictionary?["context"]?.string, credential: try Credential(reply: reply.last)
    )
  }
}
