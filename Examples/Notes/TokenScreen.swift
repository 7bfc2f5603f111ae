import FingerKey

/// Signs in with a session token that the finger protects.
struct TokenScreen {
  private let signIn: TokenSignIn = TokenSignIn(app: "org.example.Notes", options: .terminal)
  private let server: AccountServer

  init(server: AccountServer) {
    self.server = server
  }

  func run() async throws {
    var session = try await openSession()
    await runMenu([
      "status": {
        show(await signIn.status())
      },
      "on": {
        session = try server.login(account: session.account)
        await signIn.didSignIn(session)
        try await signIn.enable(reason: "Sign in to Notes with a finger")
      },
      "off": {
        try await signIn.disable {
          try checkPassword(of: session)
        }
      },
      "away": {
        signIn.didEnterBackground()
        _ = try ask("Press Enter to come back.")
        session = try await openSession()
      },
      "refresh": {
        session = await refresh(session)
      },
      "export": {
        try await approveExport(in: session)
      },
      "logout": {
        await signIn.logOut()
        try server.logOut(session)
        session = try await openSession()
      },
    ])
  }

  private func openSession() async throws -> AppSession {
    switch await signIn.resume(reason: "Open your notes", validate: server.check) {
    case .signedIn(let session):
      greet(session)
      return session
    case .usePassword(let fallback):
      say(fallback.message)
      return try await signInWithPassword()
    }
  }

  private func signInWithPassword() async throws -> AppSession {
    let session = try server.login()
    await signIn.didSignIn(session)
    greet(session)
    await reportingErrors {
      try await signIn.offer(reason: "Sign in to Notes with a finger", ask: askAboutFinger)
    }
    return session
  }

  /// Returns the session with a new token, or the old session if that fails.
  private func refresh(_ session: AppSession) async -> AppSession {
    switch await signIn.refresh(reason: "Stay signed in", exchange: server.refresh) {
    case .signedIn(let newSession):
      return newSession
    case .usePassword(let fallback):
      say(fallback.message)
      return session
    }
  }

  /// A sensitive step needs a fresh touch, or else the password.
  private func approveExport(in session: AppSession) async throws {
    let outcome = await signIn.confirm(reason: "Export your notes", validate: server.check)
    if case .usePassword(let fallback) = outcome {
      say(fallback.message)
      try checkPassword(of: session)
    }
    say("Export approved.")
  }

  private func checkPassword(of session: AppSession) throws {
    _ = try server.login(account: session.account)
  }
}
