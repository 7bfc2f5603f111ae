import Synchronization

/// Sign-in by a session token that a touch releases. Keep one instance for as long as the app runs.
///
///     switch await signIn.resume(reason: "Open your notes", validate: server.check) {
///     case .signedIn(let session): showHome(session)
///     case .usePassword(let why):
///       await signIn.didSignIn(try await passwordLogin(message: why.message))
///       try await signIn.offer(reason: "Sign in with a finger next time", ask: askUser)
///     }
///
/// Cancelling the task ends a prompt. It does not count as a failed attempt, and erases nothing.
/// Without a reader or without the service, the token cannot be used and nothing is offered.
public final class TokenSignIn: Sendable {
  let flow: CredentialFlow
  let memory: Mutex<SessionMemory> = Mutex(SessionMemory())

  /// Creates the flow. It does not contact the service.
  ///
  /// - Parameters:
  ///   - app: The id under which the token is stored. Do not use it for a `WalletUnlock` too.
  ///   - requiresHardware: Whether the finger is unavailable on a machine without a TPM.
  ///   - options: How to prompt, and what to say.
  ///   - client: The service to use. Tests pass the client of a `ScriptedService`.
  public init(
    app: AppID,
    requiresHardware: Bool = false,
    options: FlowOptions = FlowOptions(),
    client: Client = Client()
  ) {
    flow = CredentialFlow(
      kind: .session,
      app: app,
      requiresHardware: requiresHardware,
      options: options,
      client: client)
  }

  /// Returns what a settings screen should show. It never prompts.
  public func status() async -> FlowStatus {
    await flow.status()
  }

  /// Records a login with the app's password or identity provider, which allows `offer` and `enable`
  /// for five minutes.
  ///
  /// It erases the token of another account, because that account is now logged out.
  /// It never prompts and cannot be cancelled.
  ///
  /// - Parameter session: The session that the login gave.
  public func didSignIn(_ session: AppSession) async {
    let now = flow.client.uptime()
    memory.withLock { $0.recordLogin(session, at: now) }
    await flow.withoutCancellation { [flow] in
      let token = try? await flow.validCredential()
      if let token, !token.belongs(to: session.account) {
        try? await flow.erase()
      }
      try? await flow.client.update(flow.app, lastAccount: session.account)
    }
  }

  /// Starts the five minutes in which `resume` needs no touch. It never prompts and erases nothing.
  ///
  /// Time during which the machine sleeps counts too. A second call adds no time.
  public func didEnterBackground() {
    memory.withLock { memory in
      memory.enterBackground(at: flow.client.uptime())
    }
  }

  /// Forgets the session and erases the token. It never prompts and cannot be cancelled.
  ///
  /// Also call it when the user changes the app's password.
  ///
  /// - Returns: False if the service does not answer or is not installed. A stored token is then still there.
  @discardableResult
  public func logOut() async -> Bool {
    memory.withLock { $0.forgetEverything() }
    do {
      try await flow.erase()
      return true
    } catch {
      return false
    }
  }
}
