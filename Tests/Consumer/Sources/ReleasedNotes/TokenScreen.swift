import FingerKey

/// A session token behind the finger.
struct TokenScreen {
  private let signIn: TokenSignIn = TokenSignIn(app: "org.example.Notes", options: .terminal)
  private let server: AccountServer

  init(_ server: AccountServer) { self.server = server }

  func run() async throws {
    var session = try await open()
    await menu([
      "status": { show(await signIn.status()) },
      "on": {
        session = try server.login(account: session.account)
        await signIn.didSignIn(session)
        try await signIn.enable(reason: "Sign in to Notes with a finger")
      },
      "off": { try await signIn.disable { _ = try server.login(account: session.account) } },
      "away": {
        signIn.didEnterBackground()
        _ = try ask("Press Enter to come back.")
        session = try await open()
      },
      "refresh": {
        switch await signIn.refresh(reason: "Stay signed in", exchange: server.refresh) {
        case .signedIn(let new): session = new
        case .usePassword(let why): say(why.message)
        }
      },
      "export": {
        if case .usePassword(let why) = await signIn.confirm(reason: "Export your notes", validate: server.check) {
          say(why.message)
          _ = try server.login(account: session.account)
        }
        say("Export approved.")
      },
      "logout": {
        await signIn.logOut()
        try server.logOut(session)
        session = try await open()
      },
    ])
  }

  private func open() async throws -> AppSession {
    switch await signIn.resume(reason: "Open your notes", validate: server.check) {
    case .signedIn(let session):
      greet(session)
      return session
    case .usePassword(let why):
      say(why.message)
      let session = try server.login()
      await signIn.didSignIn(session)
      greet(session)
      await attempt { try await signIn.offer(reason: "Sign in to Notes with a finger", ask: askAboutFinger) }
      return session
    }
  }
}
