import FingerKey

/// Signs in with a key pair that the finger protects. Each run of the app is a new session.
struct KeyScreen {
  private let keys: KeySignIn<AccountServer>
  private let server: AccountServer

  init(server: AccountServer) {
    self.server = server
    keys = KeySignIn(app: "org.example.Notes", server: server, options: .terminal)
  }

  func run() async throws {
    let session = try await openSession()
    defer { try? server.logOut(session) }
    await runMenu([
      "status": { show(await keys.status()) },
      "on": { try await turnFingerOn(account: session.account) },
      "off": { try await turnFingerOff() },
    ])
  }

  private func openSession() async throws -> AppSession {
    switch await keys.signIn(reason: "Open your notes") {
    case .signedIn(let session):
      greet(session)
      return session
    case .usePassword(let fallback):
      say(fallback.message)
      return try await signInWithPassword()
    }
  }

  private func signInWithPassword() async throws -> AppSession {
    if let owner = await keys.loginHint() {
      say("This device belongs to \(owner).")
    }
    let session = try server.login()
    do {
      try await keys.didSignIn(account: session.account)
    } catch {
      // The key on this device belongs to another account.
      try server.logOut(session)
      throw error
    }
    greet(session)
    await reportingErrors {
      try await keys.offer(reason: "Sign in to Notes with a finger", ask: askAboutFinger)
    }
    return session
  }

  private func turnFingerOn(account: String) async throws {
    let freshSession = try server.login(account: account)
    try await keys.didSignIn(account: freshSession.account)
    try await keys.enable(reason: "Sign in to Notes with a finger")
  }

  private func turnFingerOff() async throws {
    let serverWasNotified = try await keys.disable(reason: "Stop signing in with a finger")
    if serverWasNotified {
      say("The key is erased, and the server has dropped it.")
    } else {
      say("The key is erased.")
    }
  }
}
