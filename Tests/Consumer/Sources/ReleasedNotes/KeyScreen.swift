import FingerKey

/// A key pair behind the finger. Each run is a new session.
struct KeyScreen {
  private let keys: KeySignIn<AccountServer>
  private let server: AccountServer

  init(_ server: AccountServer) {
    self.server = server
    keys = KeySignIn(app: "org.example.Notes", server: server, options: .terminal)
  }

  func run() async throws {
    let session = try await open()
    defer { try? server.logOut(session) }
    await menu([
      "status": { show(await keys.status()) },
      "on": {
        try await keys.didSignIn(account: server.login(account: session.account).account)
        try await keys.enable(reason: "Sign in to Notes with a finger")
      },
      "off": {
        let wasTold = try await keys.disable(reason: "Stop signing in with a finger")
        say(wasTold ? "The key is erased, and the server has dropped it." : "The key is erased.")
      },
    ])
  }

  private func open() async throws -> AppSession {
    switch await keys.signIn(reason: "Open your notes") {
    case .signedIn(let session):
      greet(session)
      return session
    case .usePassword(let why):
      say(why.message)
      say(await keys.loginHint().map { "This device belongs to \($0)." })
      let session = try server.login()
      do { try await keys.didSignIn(account: session.account) } catch {
        try server.logOut(session)
        throw error
      }
      greet(session)
      await attempt { try await keys.offer(reason: "Sign in to Notes with a finger", ask: askAboutFinger) }
      return session
    }
  }
}
