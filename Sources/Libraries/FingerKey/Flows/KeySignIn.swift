import Synchronization

/// Sign-in by a key pair: a touch signs the server's challenge. The key outlives logout, so there is none here.
/// Keep one for as long as the app runs.
///
/// Cancelling the task ends a prompt, is no miss and erases nothing. With no reader or no service, every sign-in is
/// `usePassword` and nothing is offered.
public final class KeySignIn<Server: KeyServer>: Sendable {
  private let flow: Flow
  private let server: Server
  private let login: Mutex<Recent<String>?> = Mutex(nil)

  /// With `requiresHardware`, the finger is unavailable on a machine without a TPM.
  public init(
    app: AppID, server: Server, requiresHardware: Bool = false, options: FlowOptions = FlowOptions(),
    client: Client = Client()
  ) {
    flow = Flow(kind: .key, app: app, requiresHardware: requiresHardware, options: options, client: client)
    self.server = server
  }

  /// Never prompts.
  public func status() async -> FlowStatus { await flow.status() }

  /// The account that owns the key, for the `login_hint` of a web login. Nil without a key. Never prompts.
  public func loginHint() async -> String? { (try? await flow.credential())?.account }

  /// Gets a challenge, prompts for a touch, and signs in. If the server throws a `Rejection`, the key is erased.
  public func signIn(reason: String) async -> Outcome<Server.Login> { await signIn(reason: reason, password: nil) }

  /// Like `signIn`, with the Linux account password in place of the touch. It never prompts, and works only if the key
  /// was made with `allowsAccountPassword`.
  public func signIn(accountPassword: Secret) async -> Outcome<Server.Login> {
    await signIn(reason: nil, password: accountPassword)
  }

  /// Tells the flow of a login of any other kind. It never prompts and cannot be cancelled.
  ///
  /// While there is a key it throws `accountMismatch` for every other account; end that login then.
  public func didSignIn(account: String) async throws(Refusal) {
    login.withLock { $0 = nil }
    let key = await flow.regardless { [flow] in try? await flow.credential() }
    if key?.belongs(to: account) == false { throw Refusal(.accountMismatch, of: .key) }
    login.withLock { $0 = Recent(account, at: flow.client.uptime()) }
    await flow.regardless { [flow] in try? await flow.client.update(flow.app, lastAccount: account) }
  }

  /// Call it after `didSignIn`. If the finger could be used, is off and was not declined, it calls `ask`. A yes prompts
  /// as `enable` does; a no is remembered. It says whether it turned the finger on.
  @discardableResult
  public func offer(reason: String, ask: () async -> Bool) async throws -> Bool {
    guard freshLogin != nil else { return false }
    return try await flow.offer(ask: ask) { try await enable(reason: reason) }
  }

  /// Prompts for a touch, makes a key for the account that `didSignIn` got within the last five minutes, and registers
  /// it. If the server does not accept the new key, that is erased. A key that the account already has stays.
  ///
  /// It throws a `Refusal`, or what the server throws.
  public func enable(reason: String) async throws {
    guard let account = freshLogin else { throw Refusal.needsFreshLogin }
    if let key = try await flow.credential() {
      guard key.belongs(to: account) else { throw Refusal(.accountMismatch, of: .key) }
      return
    }
    try await flow.checkCanEnable()
    let wasDeclined = try await flow.client.state(of: flow.app).isDeclined
    let key = try await flow.client.createKey(
      for: flow.app, account: account, challenge: server.challenge(for: account),
      requireHardware: flow.requiresHardware, allowPassword: flow.options.allowsAccountPassword,
      prompt: flow.options.prompt(reason))
    do {
      guard let signature = key.signature else { throw Refusal(.serviceUnavailable) }
      try await server.register(key.publicKey, signature: signature)
    } catch {
      try? await flow.erase(declining: wasDeclined)
      throw error
    }
  }

  /// Prompts for a touch that signs a notice for the server, erases the key, and remembers a no. It says whether the
  /// server took the notice.
  ///
  /// If no touch is possible, or the server does not answer, the key is still erased. If a touch was possible but did
  /// not come, it throws and the key stays.
  @discardableResult
  public func disable(reason: String) async throws(Refusal) -> Bool {
    let notice = try await signNotice(reason: reason)
    try await flow.erase(declining: true)
    guard let notice else { return false }
    return (try? await server.revoke(signature: notice)) != nil
  }

  private var freshLogin: String? { login.withLock { $0?.value(at: flow.client.uptime()) } }

  private func signNotice(reason: String) async throws(Refusal) -> String? {
    guard let key = try await flow.credential() else { return nil }
    let challenge = try? await server.challenge(for: key.account ?? "")
    do {
      // A silent server does not waive the touch.
      let notice = try await flow.client.sign(
        challenge ?? "unsent", for: flow.app, action: .revoke, account: key.account, prompt: flow.options.prompt(reason)
      )
      return challenge == nil ? nil : notice
    } catch {
      let mayComeYet: [Reason] = [.cancelled, .passwordChosen, .timedOut, .tooManyAttempts, .busy, .invalid, .tooLarge]
      if mayComeYet.contains(error.reason) || error == .screenIsLocked { throw error }
      return nil
    }
  }

  private func signIn(reason: String?, password: Secret?) async -> Outcome<Server.Login> {
    await flow.use { key in
      let signature = try await flow.client.sign(
        server.challenge(for: key.account ?? ""), for: flow.app, account: key.account, password: password,
        prompt: flow.options.prompt(reason))
      let login = try await server.signIn(signature: signature)
      try? await flow.client.update(flow.app, lastAccount: key.account)
      return login
    }
  }
}
