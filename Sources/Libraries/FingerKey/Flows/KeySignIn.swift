import Synchronization

/// Sign-in by a key pair: a touch signs the server's challenge.
///
/// Keep one instance for as long as the app runs. The key is kept after logout, so this type has no `logOut()`.
///
/// Cancelling the task ends a prompt. It does not count as a failed attempt, and erases nothing.
/// Without a reader or without the service, every sign-in gives `usePassword` and nothing is offered.
public final class KeySignIn<Server: KeyServer>: Sendable {
  let flow: CredentialFlow
  let server: Server
  /// The account that `didSignIn` last accepted.
  let latestLogin: Mutex<ExpiringValue<String>?> = Mutex(nil)

  /// Creates the flow. It does not contact the service or the server.
  ///
  /// - Parameters:
  ///   - app: The id under which the key is stored.
  ///   - server: The app's server.
  ///   - requiresHardware: Whether the finger is unavailable on a machine without a TPM.
  ///   - options: How to prompt, and what to say.
  ///   - client: The service to use. Tests pass the client of a `ScriptedService`.
  public init(
    app: AppID,
    server: Server,
    requiresHardware: Bool = false,
    options: FlowOptions = FlowOptions(),
    client: Client = Client()
  ) {
    flow = CredentialFlow(
      kind: .key,
      app: app,
      requiresHardware: requiresHardware,
      options: options,
      client: client)
    self.server = server
  }

  /// Returns what a settings screen should show. It never prompts.
  public func status() async -> FlowStatus {
    await flow.status()
  }

  /// Finds the account that owns the key, for the `login_hint` of a web login. It never prompts.
  ///
  /// - Returns: The account, or nil if there is no valid key or the service does not answer.
  public func loginHint() async -> String? {
    let key = try? await flow.validCredential()
    return key?.account
  }

  /// Gets a challenge from the server, prompts for a touch, and signs in.
  ///
  /// If the server throws a `Rejection`, the key is erased. Cancelling the task ends the prompt.
  ///
  /// - Parameter reason: Why the touch is needed, for the user to read.
  /// - Returns: The server's login, or why the app's password is needed.
  public func signIn(reason: String) async -> Outcome<Server.Login> {
    await signIn(reason: reason, password: nil)
  }

  /// Signs in with the Linux account password in place of the touch. It never prompts.
  ///
  /// It works only if the key was created with `allowsAccountPassword`.
  /// If the server throws a `Rejection`, the key is erased.
  ///
  /// - Parameter accountPassword: The password of the Linux account, not that of the app.
  /// - Returns: The server's login, or why the app's password is needed.
  public func signIn(accountPassword: Secret) async -> Outcome<Server.Login> {
    await signIn(reason: nil, password: accountPassword)
  }

  /// Records a login that did not use the key, which allows `offer` and `enable` for five minutes.
  ///
  /// It never prompts, erases nothing and cannot be cancelled.
  ///
  /// - Parameter account: The account that has signed in.
  /// - Throws: `accountMismatch` if another account has a key. The app should then end the login.
  public func didSignIn(account: String) async throws(Refusal) {
    latestLogin.withLock { $0 = nil }
    let key = await flow.withoutCancellation { [flow] in
      try? await flow.validCredential()
    }
    if let key, !key.belongs(to: account) {
      throw Refusal(.accountMismatch, of: .key)
    }
    let login = ExpiringValue(account, since: flow.client.uptime())
    latestLogin.withLock { $0 = login }
    await flow.withoutCancellation { [flow] in
      try? await flow.client.update(flow.app, lastAccount: account)
    }
  }

  private func signIn(reason: String?, password: Secret?) async -> Outcome<Server.Login> {
    await flow.signInWithCredential { key in
      let challenge = try await server.challenge(for: key.account ?? "")
      let signature = try await flow.client.sign(
        challenge,
        for: flow.app,
        account: key.account,
        password: password,
        prompt: flow.options.prompt(reason: reason))
      let login = try await server.signIn(signature: signature)
      try? await flow.client.update(flow.app, lastAccount: key.account)
      return login
    }
  }
}
