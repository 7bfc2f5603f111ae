import FingerKey
import FingerKeyMessages
import FingerKeySecretFormats
import FingerKeySystem
import Glibc

/// The lasting tokens that match one request from git.
@EventLoop
struct GitLogins {
  private static let passwordTries: Int = 3

  private let client: Client = Client()
  private let request: GitCredential
  private let name: GitTokenName

  init(for request: GitCredential) throws(Refusal) {
    guard let name = GitTokenName(request, hash: GitHashes.name) else {
      throw Refusal(.invalid, GitCredentialMessage.malformedRequest)
    }
    self.request = request
    self.name = name
  }

  // MARK: get

  /// Returns the lines for git, after a touch or the account password. It is nil if git has to ask for itself.
  func release() async throws -> Secret? {
    // Where the request names no user, the one who was used last is meant.
    let latest = try await matchingTokens().max { $0.lastUsed < $1.lastUsed }
    guard let app = latest?.app else { return nil }
    // A rejected login is left out once. The user can then give a new one, or run git again to retry this one.
    if try await client.state(of: app).isDeclined {
      try await client.update(app, isDeclined: false)
      GitTerminal.note(GitCredentialMessage.leftOut(place: name.place).text)
      return nil
    }

    let turn = await GitTurn.wait()
    defer { turn.end() }
    guard let token = try await open(app) else { return nil }
    guard let login = GitCredential(parsing: token.secret), login.hasLogin else {
      throw Refusal(.invalid, GitCredentialMessage.notALogin(app: app.name))
    }
    GitLoginMemo(of: token.credential).remember(login)
    return login.text(of: GitCredential.Attribute.login)
  }

  private func open(_ app: AppID) async throws -> Token? {
    let touch = GitTerminal.touch(
      reason: GitCredentialMessage.useReason(place: name.place),
      skipHint: GitCredentialMessage.enterForPassword)
    do {
      return try await touch.run { try await client.token(for: app, prompt: $0) }
    } catch {
      guard error.isAboutFinger, let terminal = GitTerminal.forQuestions else { throw error }
      if error.reason != .passwordChosen {
        GitTerminal.note(error.message)
      }
      return try await open(app, withPasswordFrom: terminal)
    }
  }

  /// Returns nil if the user gives no password.
  private func open(_ app: AppID, withPasswordFrom terminal: Terminal) async throws -> Token? {
    let user = try await UserName.of(uid: geteuid()) ?? String(geteuid())
    let question = GitCredentialMessage.passwordPrompt(user: user)
    for _ in 0..<Self.passwordTries {
      guard GitTerminal.isSafeForPassword else {
        GitTerminal.note(GitCredentialMessage.terminalIsShared.text)
        return nil
      }
      guard let password = try await terminal.readHidden(question, limit: Limits.password) else {
        throw Refusal(.tooLarge, CommandMessage.passwordTooLong(limit: Limits.password))
      }
      if password.isEmpty { return nil }
      do {
        return try await client.token(for: app, password: password, prompt: Prompt(reason: nil))
      } catch {
        guard error.reason == .wrongPassword else { throw error }
        GitTerminal.note(error.message)
      }
    }
    return nil
  }

  // MARK: store

  /// Stores the request's login after a touch, unless it is known to be the stored one.
  func store() async throws {
    guard request.hasLogin, let app = name.app else { return }
    if try await isStored(as: app) { return }
    let turn = await GitTurn.wait()
    defer { turn.end() }
    // Another git may have stored it during the wait.
    if try await isStored(as: app) { return }

    let login = request.text(of: GitCredential.Attribute.login)
    var reason = GitCredentialMessage.storeReason(place: name.place)
    if try await !matchingTokens().isEmpty {
      reason = GitCredentialMessage.replaceReason(place: name.place)
    }
    let touch = GitTerminal.touch(reason: reason, skipHint: GitCredentialMessage.enterToSkip)
    do {
      let stored = try await touch.run { try await client.storeLastingToken(login, for: app, prompt: $0) }
      GitLoginMemo(of: stored).remember(request)
      let sentences = [GitCredentialMessage.stored(app: app.name), stored.protection?.lastingWarning]
      GitTerminal.note(sentences.compactMap(\.self).text)
    } catch {
      GitTerminal.note(GitCredentialMessage.notStored.text)
      let isUsersChoice = [.passwordChosen, .cancelled, .timedOut].contains(error.reason)
      if !isUsersChoice { throw error }
    }
  }

  private func isStored(as app: AppID) async throws(Refusal) -> Bool {
    let state = try await client.state(of: app)
    guard let token = state.token, !token.isRevoked else { return false }
    guard GitLoginMemo(of: token).matches(request) else { return false }
    // The server has accepted it after all.
    if state.isDeclined {
      try await client.update(app, isDeclined: false)
    }
    return true
  }

  // MARK: erase

  /// Erases nothing: git asks for that after any 401, and the token may be the only copy.
  func markAsRejected() async throws(Refusal) {
    for app in try await matchingTokens().compactMap(\.app) {
      try await client.update(app, isDeclined: true)
      GitTerminal.note(GitCredentialMessage.rejected(app: app.name).text)
    }
  }

  private func matchingTokens() async throws(Refusal) -> [Credential] {
    try await client.credentials().filter { credential in
      guard credential.kind == .token, !credential.isRevoked, let app = credential.app else { return false }
      return name.matches(app)
    }
  }
}
