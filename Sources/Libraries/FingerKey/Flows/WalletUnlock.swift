import Synchronization

/// The random key that encrypts a wallet's data. It is never the seed phrase or the password.
public struct DataKey: Equatable, Sendable {
  private static let size: Int = 32

  /// 32 bytes.
  public let secret: Secret

  /// A new key, for a new wallet.
  public init() {
    secret = Secret.random(count: Self.size)
  }

  /// The key from the app's own password-wrapped copy. Anything but 32 bytes is refused.
  public init(unwrapped secret: Secret) throws(Refusal) {
    guard secret.count == Self.size else {
      throw Refusal(.invalid, "That is not a wallet's data key; unlock the wallet with its password.")
    }
    self.secret = secret
  }
}

/// Opens local data with a touch, by keeping a second copy of its `DataKey` that never expires.
///
/// The app keeps the first copy, wrapped with its password, so losing this one loses nothing. Cancelling the task ends
/// a prompt, is no miss and erases nothing. An app id serves either this flow or `TokenSignIn`.
public struct WalletUnlock: Sendable {
  /// Counts `forget`, so that a key which one overtook is not kept.
  private final class Epoch: Sendable {
    let count: Atomic<Int> = Atomic(0)
    var now: Int { count.load(ordering: .sequentiallyConsistent) }
  }

  private let flow: Flow
  private let epoch: Epoch = Epoch()

  /// Unless `requiresHardware` is false, the finger is unavailable on a machine without a TPM.
  public init(
    app: AppID, requiresHardware: Bool = true, options: FlowOptions = FlowOptions(), client: Client = Client()
  ) {
    flow = Flow(kind: .wallet, app: app, requiresHardware: requiresHardware, options: options, client: client)
  }

  /// Never prompts.
  public func status() async -> FlowStatus { await flow.status() }

  /// Prompts for a touch, then gives the key to `open`. If that throws a `Rejection`, the finger's copy is erased.
  public func unlock<Value>(reason: String, open: (DataKey) async throws -> Value) async -> Outcome<Value> {
    await release(reason: reason, password: nil, open)
  }

  /// Like `unlock`, with the Linux account password in place of the touch. It never prompts, and works only if the key
  /// was stored with `allowsAccountPassword`.
  public func unlock<Value>(accountPassword: Secret, open: (DataKey) async throws -> Value) async -> Outcome<Value> {
    await release(reason: nil, password: accountPassword, open)
  }

  /// Call it when the wallet has just been made, or opened with its password. If the finger could be used, is off and
  /// was not declined, it calls `ask`. A yes prompts for a touch; a no is remembered. It says whether it turned the
  /// finger on.
  @discardableResult
  public func offer(_ key: DataKey, reason: String, ask: () async -> Bool) async throws(Refusal) -> Bool {
    let since = epoch.now
    return try await flow.offer(ask: ask) { () throws(Refusal) in
      try await flow.checkCanEnable()
      try await store(key, from: since, reason: reason)
    }
  }

  /// Calls `unwrap`, which asks for the app's password and opens the app's own copy of the key. Then it prompts for a
  /// touch. It throws a `Refusal`, or what `unwrap` throws.
  public func enable(reason: String, unwrap: () async throws -> DataKey) async throws {
    let since = epoch.now
    try await flow.checkCanEnable()
    try await store(unwrap(), from: since, reason: reason)
  }

  /// Erases the finger's copy once `checkPassword` has asked for the app's password without throwing, and remembers a
  /// no. It never prompts for a touch.
  public func disable(checkPassword: () async throws -> Void) async throws {
    try await checkPassword()
    try await flow.erase(declining: true)
  }

  /// Erases the finger's copy, so that it is offered again. Call it when the wallet's password changes, or the wallet
  /// is replaced. It never prompts and cannot be cancelled.
  ///
  /// It returns false if the service does not answer, or is not installed. A stored key is then still there.
  @discardableResult
  public func forget() async -> Bool {
    epoch.count.add(1, ordering: .sequentiallyConsistent)
    return (try? await flow.erase()) != nil
  }

  private func store(_ key: DataKey, from since: Int, reason: String) async throws(Refusal) {
    try await flow.client.storeToken(
      key.secret, for: flow.app, account: Flow.walletAccount, lifetime: .unlimited,
      requireHardware: flow.requiresHardware, allowPassword: flow.options.allowsAccountPassword,
      prompt: flow.options.prompt(reason))
    guard epoch.now != since else { return }
    try await flow.erase()
    throw Refusal(.cancelled)
  }

  private func release<Value>(reason: String?, password: Secret?, _ open: (DataKey) async throws -> Value) async
    -> Outcome<Value>
  {
    await flow.use { _ in
      let stored = try await flow.client.token(
        for: flow.app, account: Flow.walletAccount, password: password, prompt: flow.options.prompt(reason))
      return try await open(DataKey(unwrapped: stored.secret))
    }
  }
}
