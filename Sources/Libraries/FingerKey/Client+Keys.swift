import FingerKeyDBus

/// A key pair that has just been made.
public struct NewKey: Equatable, Sendable {
  public let credential: Credential
  public let publicKey: PublicKey
  /// The JWS with the action `register`, if a challenge was given.
  public let signature: String?
}

extension Client {
  /// Prompts for a touch, then makes a key pair in place of the account's earlier one. Another account's key has to be
  /// deleted first. With a `challenge`, the same touch also signs it for registering.
  ///
  /// A key ends after 7 days without use, unless it `neverExpires`.
  @discardableResult
  public func createKey(
    for app: AppID, account: String? = nil, challenge: String? = nil, neverExpires: Bool = false,
    requireHardware: Bool = false, allowPassword: Bool = false, prompt: Prompt
  ) async throws(Refusal) -> NewKey {
    let options: [String: BusValue?] = [
      "account": account.map(BusValue.string), "challenge": challenge.map(BusValue.string),
      "lifetime": neverExpires ? .count(0) : nil, "require-hardware": .bool(requireHardware),
      "allow-password": .bool(allowPassword),
    ]
    let reply = try await call("CreateKey", [.string(app.name)], options: options, prompt).first
    let credential = try Credential(reply: reply)
    guard let publicKey = credential.publicKey else { throw Refusal(.serviceUnavailable) }
    return NewKey(credential: credential, publicKey: publicKey, signature: reply?.dictionary?["signature"]?.string)
  }

  /// Prompts for a touch, then gives an ES256 JWS whose `nonce` is the challenge. With `account`, another account's key
  /// is refused first. With the Linux account's `password` there is no prompt, if the key was made to allow that.
  public func sign(
    _ challenge: String, for app: AppID, action: KeyAction = .signIn, account: String? = nil, password: Secret? = nil,
    prompt: Prompt
  ) async throws(Refusal) -> String {
    let options: [String: BusValue?] = [
      "action": .string(action.rawValue), "account": account.map(BusValue.string),
      "password": password.map(BusValue.bytes),
    ]
    let reply = try await call("Sign", [.string(app.name), .string(challenge)], options: options, prompt)
    guard let signature = reply.first?.string else { throw Refusal(.serviceUnavailable) }
    return signature
  }

  /// Erases the app's key, and says whether there was one. Never prompts.
  @discardableResult
  public func deleteKey(for app: AppID) async throws(Refusal) -> Bool {
    try await call("DeleteKey", [.string(app.name)]).first?.bool ?? false
  }
}
