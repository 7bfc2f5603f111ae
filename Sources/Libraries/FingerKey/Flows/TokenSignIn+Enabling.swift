import FingerKeyMessages
import Synchronization

extension TokenSignIn {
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
  public func offer(reason: String, ask: () async -> Bool) async throws(Refusal) -> Bool {
    guard freshLogin != nil else {
      return false
    }
    return try await flow.offer(ask: ask) { () throws(Refusal) in
      try await enable(reason: reason)
    }
  }

  /// Prompts for a touch, then stores the session that `didSignIn` received within the last five minutes.
  ///
  /// It replaces the app's earlier session token. Cancelling the task ends the prompt. After a login or
  /// a logout during the prompt, the new token is erased again.
  ///
  /// - Parameter reason: Why the touch is needed, for the user to read.
  /// - Throws: A `Refusal`. The reason is `notAllowed` without a fresh login, `accountMismatch` if a
  ///   wallet uses this app id, and `cancelled` after a login or a logout during the prompt.
  public func enable(reason: String) async throws(Refusal) {
    let generationAtStart = generation
    guard let session = freshLogin else {
      throw Refusal(.notAllowed, FlowMessage.needsFreshLogin)
    }
    guard session.account != FlowKind.walletAccount else {
      throw Refusal(.invalid, FlowMessage.accountNameIsReserved)
    }
    try await flow.checkCanEnable()
    try await flow.client.storeToken(
      session.token,
      for: flow.app,
      account: session.account,
      context: session.contextText,
      requireHardware: flow.requiresHardware,
      allowPassword: flow.options.allowsAccountPassword,
      prompt: flow.options.prompt(reason: reason))
    if generation != generationAtStart {
      try await flow.erase()
      throw Refusal(.cancelled)
    }
  }

  /// Erases the token and stops further offers. It never prompts for a touch, and the user stays signed in.
  ///
  /// It cannot be cancelled once `checkPassword` has returned.
  ///
  /// - Parameter checkPassword: Asks for the app's password. If it throws, nothing is erased.
  /// - Throws: The error of `checkPassword`, or a `Refusal` from the service.
  public func disable(checkPassword: () async throws -> Void) async throws {
    try await checkPassword()
    try await flow.erase(markingDeclined: true)
  }

  private var generation: Int {
    memory.withLock { $0.generation }
  }

  /// The session of a password login within the last five minutes.
  private var freshLogin: AppSession? {
    memory.withLock { memory in
      memory.login?.value(at: flow.client.uptime())
    }
  }
}
