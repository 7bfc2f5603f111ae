import Synchronization

/// Sign-in by a session token that a touch releases. Keep one for as long as the app runs.
///
///     switch await signIn.resume(reason: "Open your notes", validate: server.check) {
///     case .signedIn(let session): showHome(session)
///     case .usePassword(let why):
///       await signIn.didSignIn(try await passwordLogin(message: why.message))
///       try await signIn.offer(reason: "Sign in with a finger next time", ask: askUser)
///     }
///
/// Cancelling the task ends a prompt, is no miss and erases nothing. With no reader or no service, every sign-in is
/// `usePassword` and nothing is offered.
public final class TokenSignIn: Sendable {
  private struct Memory {
    /// Whose session the app has, or had when it went into the background.
    var account: String?
    var inFront: AppSession?
    var inBackground: Recent<AppSession>?
    /// When the app went into the background, if it has since the latest sign-in began.
    var leftAt: Duration?
    var login: Recent<AppSession>?
    /// Counts logins and logouts, so that a sign-in that one of them overtook opens nothing.
    var epoch: Int = 0
  }

  private let flow: Flow
  private let memory: Mutex<Memory> = Mutex(Memory())

  /// With `requiresHardware`, the finger is unavailable on a machine without a TPM.
  public init(
    app: AppID, requiresHardware: Bool = false, options: FlowOptions = FlowOptions(), client: Client = Client()
  ) {
    flow = Flow(kind: .session, app: app, requiresHardware: requiresHardware, options: options, client: client)
  }

  /// Never prompts.
  public func status() async -> FlowStatus { await flow.status() }

  /// Prompts for a touch, unless the app went into the background less than five minutes ago.
  ///
  /// Either way `validate` then asks the app's server about the session, and runs any second factor. If it throws a
  /// `Rejection`, the token is erased.
  public func resume(reason: String, validate: (AppSession) async throws -> Void) async -> Outcome<AppSession> {
    let (kept, epoch) = memory.withLock { ($0.inBackground?.value(at: flow.client.uptime()), $0.epoch) }
    guard let kept else {
      memory.withLock { ($0.inFront, $0.inBackground) = (nil, nil) }
      return await confirm(reason: reason, validate: validate)
    }
    return await keeping(since: epoch) {
      await flow.attempt {
        try await validate(kept)
        return kept
      }
    }
  }

  /// Like `resume`, with the Linux account password in place of the touch. It never prompts, and works only if the
  /// token was stored with `allowsAccountPassword`.
  public func resume(accountPassword: Secret, validate: (AppSession) async throws -> Void) async -> Outcome<AppSession>
  {
    await release(reason: nil, password: accountPassword, validate)
  }

  /// Like `resume`, for a sensitive step: it always prompts for a fresh touch.
  public func confirm(reason: String, validate: (AppSession) async throws -> Void) async -> Outcome<AppSession> {
    await release(reason: reason, password: nil, validate)
  }

  /// Prompts for one touch, and stores the token that `exchange` gets for the old one. The expiry stays.
  ///
  /// A `Rejection` from `exchange` erases the old token. After any other failure it stays.
  public func refresh(reason: String, exchange: (AppSession) async throws -> Secret) async -> Outcome<AppSession> {
    await keeping {
      await flow.use { credential in
        let new = try await flow.client.refreshToken(
          for: flow.app, account: expectedAccount ?? credential.account, prompt: flow.options.prompt(reason)
        ) { try await exchange(AppSession($0)) }
        return try AppSession(new)
      }
    }
  }

  /// Tells the flow of a login with the app's password or identity provider. It never prompts and cannot be cancelled.
  ///
  /// Another account's token is erased, since that account is now logged out.
  public func didSignIn(_ session: AppSession) async {
    let login = Recent(session, at: flow.client.uptime())
    memory.withLock { $0 = Memory(account: session.account, inFront: session, login: login, epoch: $0.epoch + 1) }
    await flow.regardless { [flow] in
      if (try? await flow.credential())?.belongs(to: session.account) == false { try? await flow.erase() }
      try? await flow.client.update(flow.app, lastAccount: session.account)
    }
  }

  /// Call it after `didSignIn`. If the finger could be used, is off and was not declined, it calls `ask`. A yes prompts
  /// as `enable` does; a no is remembered. It says whether it turned the finger on.
  @discardableResult
  public func offer(reason: String, ask: () async -> Bool) async throws(Refusal) -> Bool {
    guard freshLogin != nil else { return false }
    return try await flow.offer(ask: ask) { () throws(Refusal) in try await enable(reason: reason) }
  }

  /// Prompts for a touch, then stores the session that `didSignIn` got within the last five minutes.
  public func enable(reason: String) async throws(Refusal) {
    let epoch = memory.withLock { $0.epoch }
    guard let session = freshLogin else { throw .needsFreshLogin }
    guard session.account != Flow.walletAccount else {
      throw Refusal(.invalid, "That account name is kept for wallets; use another.")
    }
    try await flow.checkCanEnable()
    try await flow.client.storeToken(
      session.token, for: flow.app, account: session.account, context: session.contextText,
      requireHardware: flow.requiresHardware, allowPassword: flow.options.allowsAccountPassword,
      prompt: flow.options.prompt(reason))
    guard memory.withLock({ $0.epoch }) != epoch else { return }
    try await flow.erase()
    throw Refusal(.cancelled)
  }

  /// Erases the token once `checkPassword` has asked for the app's password without throwing, and remembers a no.
  /// It never prompts for a touch, and the user stays signed in.
  public func disable(checkPassword: () async throws -> Void) async throws {
    try await checkPassword()
    try await flow.erase(declining: true)
  }

  /// Starts the five minutes in which `resume` needs no touch. Sleep counts, and a second call adds no time.
  public func didEnterBackground() {
    memory.withLock { memory in
      memory.leftAt = memory.leftAt ?? flow.client.uptime()
      if let session = memory.inFront.take() { memory.inBackground = Recent(session, at: flow.client.uptime()) }
    }
  }

  /// Forgets the session and erases the token. It never prompts and cannot be cancelled. Call it too when the user
  /// changes the app's password.
  ///
  /// It returns false if the service does not answer, or is not installed. A stored token is then still there.
  @discardableResult
  public func logOut() async -> Bool {
    forget()
    return (try? await flow.erase()) != nil
  }

  private var freshLogin: AppSession? { memory.withLock { $0.login?.value(at: flow.client.uptime()) } }
  private var expectedAccount: String? { memory.withLock { $0.account } }

  private func forget() { memory.withLock { $0 = Memory(epoch: $0.epoch + 1) } }

  private func release(reason: String?, password: Secret?, _ validate: (AppSession) async throws -> Void) async
    -> Outcome<AppSession>
  {
    await keeping {
      await flow.use { credential in
        let session = try AppSession(
          await flow.client.token(
            for: flow.app, account: expectedAccount ?? credential.account, password: password,
            prompt: flow.options.prompt(reason)))
        try await validate(session)
        return session
      }
    }
  }

  /// Keeps the session that `signIn` gives, and forgets one that the server rejects.
  private func keeping(since: Int? = nil, _ signIn: () async -> Outcome<AppSession>) async -> Outcome<AppSession> {
    let epoch = memory.withLock {
      $0.leftAt = nil
      return since ?? $0.epoch
    }
    let outcome = await signIn()
    return memory.withLock { memory in
      guard memory.epoch == epoch else { return .usePassword(Fallback(message: nil, error: Refusal(.cancelled))) }
      switch outcome {
      case .signedIn(let session):
        let away = memory.leftAt.map { Recent(session, at: $0) }
        memory = Memory(
          account: session.account, inFront: away == nil ? session : nil, inBackground: away, epoch: epoch)
      case .usePassword(let why): if why.error is Rejection { memory = Memory(epoch: epoch + 1) }
      }
      return outcome
    }
  }
}
