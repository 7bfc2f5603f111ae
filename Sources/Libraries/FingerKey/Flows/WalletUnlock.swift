import Synchronization

/// Opens local data with a touch, by keeping a second copy of its `DataKey` that never expires.
///
/// The app keeps the first copy, wrapped with its password, so no data is lost if the second is erased.
/// An app id serves either this flow or `TokenSignIn`.
///
/// Cancelling the task ends a prompt. It does not count as a failed attempt, and erases nothing.
public struct WalletUnlock: Sendable {
  /// Incremented by `forget()`. A store that raced with it is rolled back.
  private final class ForgetCounter: Sendable {
    private let count: Atomic<Int> = Atomic(0)

    var value: Int {
      count.load(ordering: .sequentiallyConsistent)
    }

    func increment() {
      count.add(1, ordering: .sequentiallyConsistent)
    }
  }

  private let flow: CredentialFlow
  private let forgetCounter: ForgetCounter = ForgetCounter()

  /// Creates the flow. It does not contact the service.
  ///
  /// - Parameters:
  ///   - app: The id under which the second copy is stored.
  ///   - requiresHardware: Whether the finger is unavailable on a machine without a TPM.
  ///   - options: How to prompt, and what to say.
  ///   - client: The service to use. Tests pass the client of a `ScriptedService`.
  public init(
    app: AppID,
    requiresHardware: Bool = true,
    options: FlowOptions = FlowOptions(),
    client: Client = Client()
  ) {
    flow = CredentialFlow(
      kind: .wallet,
      app: app,
      requiresHardware: requiresHardware,
      options: options,
      client: client)
  }

  /// Returns what a settings screen should show. It never prompts.
  public func status() async -> FlowStatus {
    await flow.status()
  }

  /// Prompts for a touch, then gives the key to `open`. Cancelling the task ends the prompt.
  ///
  /// - Parameters:
  ///   - reason: Why the touch is needed, for the user to read.
  ///   - open: Opens the data. If it throws a `Rejection`, the second copy is erased.
  /// - Returns: The result of `open`, or why the app's password is needed.
  public func unlock<Value>(
    reason: String,
    open: (DataKey) async throws -> Value
  ) async -> Outcome<Value> {
    await releaseKey(reason: reason, password: nil, to: open)
  }

  /// Gives the key to `open`, with the Linux account password in place of the touch. It never prompts.
  ///
  /// It works only if the key was stored with `allowsAccountPassword`.
  ///
  /// - Parameters:
  ///   - accountPassword: The password of the Linux account, not that of the app.
  ///   - open: Opens the data. If it throws a `Rejection`, the second copy is erased.
  /// - Returns: The result of `open`, or why the app's password is needed.
  public func unlock<Value>(
    accountPassword: Secret,
    open: (DataKey) async throws -> Value
  ) async -> Outcome<Value> {
    await releaseKey(reason: nil, password: accountPassword, to: open)
  }

  /// Offers the finger to the user. Call it when the wallet has just been created, or opened with its password.
  ///
  /// It calls `ask` only if the finger could be used, is off and was not declined. After a yes it prompts
  /// for a touch, which cancelling the task ends. A no is remembered, unless the task was cancelled.
  ///
  /// - Parameters:
  ///   - key: The key of the open wallet.
  ///   - reason: Why the touch is needed, for the user to read.
  ///   - ask: Asks the user whether to turn the finger on.
  /// - Returns: Whether the finger was turned on.
  /// - Throws: The same refusals as `enable`.
  @discardableResult
  public func offer(
    _ key: DataKey,
    reason: String,
    ask: () async -> Bool
  ) async throws(Refusal) -> Bool {
    let forgetCount = forgetCounter.value
    return try await flow.offer(ask: ask) { () throws(Refusal) in
      try await flow.checkCanEnable()
      try await store(key, reason: reason, forgetCountAtStart: forgetCount)
    }
  }

  /// Calls `unwrap`, prompts for a touch, and stores the second copy in place of an earlier one.
  ///
  /// Cancelling the task ends the prompt. If `forget()` is called meanwhile, the new copy is erased again.
  ///
  /// - Parameters:
  ///   - reason: Why the touch is needed, for the user to read.
  ///   - unwrap: Asks for the app's password, and opens the app's own copy of the key.
  /// - Throws: The error of `unwrap`, or a `Refusal`. The reason is `accountMismatch` if a `TokenSignIn`
  ///   uses this app id, and `cancelled` if `forget()` was called meanwhile.
  public func enable(reason: String, unwrap: () async throws -> DataKey) async throws {
    let forgetCount = forgetCounter.value
    try await flow.checkCanEnable()
    let key = try await unwrap()
    try await store(key, reason: reason, forgetCountAtStart: forgetCount)
  }

  /// Erases the second copy and stops further offers. It never prompts for a touch.
  ///
  /// It cannot be cancelled once `checkPassword` has returned.
  ///
  /// - Parameter checkPassword: Asks for the app's password. If it throws, nothing is erased.
  /// - Throws: The error of `checkPassword`, or a `Refusal` from the service.
  public func disable(checkPassword: () async throws -> Void) async throws {
    try await checkPassword()
    try await flow.erase(markingDeclined: true)
  }

  /// Erases the second copy, so that the finger is offered again. It never prompts and cannot be cancelled.
  ///
  /// Call it when the wallet's password changes, or when the wallet is replaced.
  ///
  /// - Returns: False if the service does not answer or is not installed. A stored key is then still there.
  @discardableResult
  public func forget() async -> Bool {
    forgetCounter.increment()
    do {
      try await flow.erase()
      return true
    } catch {
      return false
    }
  }

  private func store(
    _ key: DataKey,
    reason: String,
    forgetCountAtStart: Int
  ) async throws(Refusal) {
    try await flow.client.storeToken(
      key.secret,
      for: flow.app,
      account: FlowKind.walletAccount,
      lifetime: .unlimited,
      requireHardware: flow.requiresHardware,
      allowPassword: flow.options.allowsAccountPassword,
      prompt: flow.options.prompt(reason: reason))
    if forgetCounter.value != forgetCountAtStart {
      try await flow.erase()
      throw Refusal(.cancelled)
    }
  }

  private func releaseKey<Value>(
    reason: String?,
    password: Secret?,
    to open: (DataKey) async throws -> Value
  ) async -> Outcome<Value> {
    await flow.signInWithCredential { _ in
      let token = try await flow.client.token(
        for: flow.app,
        account: FlowKind.walletAccount,
        password: password,
        prompt: flow.options.prompt(reason: reason))
      let key = try DataKey(unwrapped: token.secret)
      return try await open(key)
    }
  }
}
