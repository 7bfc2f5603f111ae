import FingerKeyMessages
import Synchronization

extension KeySignIn {
  /// Offers the finger to the user. Call it after `didSignIn`.
  ///
  /// It calls `ask` only if the finger could be used, is off and was not declined. After a yes it does
  /// what `enable` does, which prompts for a touch. A no is remembered, unless the task was cancelled.
  ///
  /// - Parameters:
  ///   - reason: Why the touch is needed, for the user to read.
  ///   - ask: Asks the user whether to turn the finger on.
  /// - Returns: Whether the finger was turned on.
  /// - Throws: What `enable` throws.
  @discardableResult
  public func offer(reason: String, ask: () async -> Bool) async throws -> Bool {
    guard freshLogin != nil else {
      return false
    }
    return try await flow.offer(ask: ask) {
      try await enable(reason: reason)
    }
  }

  /// Prompts for a touch, creates a key, and registers it with the server.
  ///
  /// The key is for the account that `didSignIn` received within the last five minutes. If that account
  /// already has a key, it stays and there is no prompt. If the server does not accept the new key,
  /// the key is erased. Cancelling the task ends the prompt.
  ///
  /// - Parameter reason: Why the touch is needed, for the user to read.
  /// - Throws: The server's error, or a `Refusal`. The reason is `notAllowed` without a fresh login,
  ///   and `accountMismatch` if another account has a key.
  public func enable(reason: String) async throws {
    guard let account = freshLogin else {
      throw Refusal(.notAllowed, FlowMessage.needsFreshLogin)
    }
    if let existingKey = try await flow.validCredential() {
      guard existingKey.belongs(to: account) else {
        throw Refusal(.accountMismatch, of: .key)
      }
      return
    }
    try await flow.checkCanEnable()
    // Creating the key clears this flag, so it has to be set again if the key is not kept.
    let wasDeclined = try await flow.client.state(of: flow.app).isDeclined
    let challenge = try await server.challenge(for: account)
    let key = try await flow.client.createKey(
      for: flow.app,
      account: account,
      challenge: challenge,
      requireHardware: flow.requiresHardware,
      allowPassword: flow.options.allowsAccountPassword,
      prompt: flow.options.prompt(reason: reason))
    do {
      try await register(key)
    } catch {
      try? await flow.erase(markingDeclined: wasDeclined)
      throw error
    }
  }

  /// Prompts for a touch that signs a notice for the server, erases the key, and stops further offers.
  ///
  /// The key is erased even if no touch is possible or the server does not answer. If a touch was
  /// possible but did not come, the key stays. That includes cancelling the task during the prompt.
  ///
  /// - Parameter reason: Why the touch is needed, for the user to read.
  /// - Returns: Whether the server accepted the notice.
  /// - Throws: A `Refusal` if a possible touch did not come, or if the service could not erase the key.
  @discardableResult
  public func disable(reason: String) async throws(Refusal) -> Bool {
    let notice = try await signRevocationNotice(reason: reason)
    try await flow.erase(markingDeclined: true)
    guard let notice else {
      return false
    }
    do {
      try await server.revoke(signature: notice)
      return true
    } catch {
      return false
    }
  }

  /// The account that signed in within the last five minutes.
  private var freshLogin: String? {
    latestLogin.withLock { login in
      login?.value(at: flow.client.uptime())
    }
  }

  private func register(_ key: NewKey) async throws {
    guard let signature = key.signature else {
      throw Refusal(.serviceUnavailable)
    }
    try await server.register(key.publicKey, signature: signature)
  }

  /// Returns the signed notice, or nil if the key is to be erased without one.
  private func signRevocationNotice(reason: String) async throws(Refusal) -> String? {
    guard let key = try await flow.validCredential() else {
      return nil
    }
    let challenge = try? await server.challenge(for: key.account ?? "")
    // The touch is required even if the server does not answer. That signature is never sent.
    let placeholderChallenge = "unsent"
    let notice: String
    do {
      notice = try await flow.client.sign(
        challenge ?? placeholderChallenge,
        for: flow.app,
        action: .revoke,
        account: key.account,
        prompt: flow.options.prompt(reason: reason))
    } catch {
      if Self.touchIsStillPossible(after: error) {
        throw error
      }
      return nil
    }
    guard challenge != nil else {
      return nil
    }
    return notice
  }

  /// Whether another try could get the touch, so that the key must not be erased without it.
  static func touchIsStillPossible(after refusal: Refusal) -> Bool {
    switch refusal.reason {
    case .cancelled, .passwordChosen, .timedOut, .tooManyAttempts, .busy:
      return true
    case .invalid, .tooLarge:
      // The request was at fault, not the reader.
      return true
    default:
      // The user can touch the reader after unlocking the screen. This compares the whole refusal,
      // because a flooded service sends no message ids, and the key must stay then too.
      return refusal == .screenIsLocked
    }
  }
}
