import FingerKey
import Synchronization

/// The client of `server.py`.
///
/// Only the server's own "no" becomes a `Rejection`, because a `Rejection` erases the credential.
final class AccountServer: KeyServer {
  private let socket: ServerSocket
  /// The token of the latest login. Registering a key needs it.
  private let latestToken: Mutex<Secret> = Mutex(Secret(""))

  init(socketPath: String) {
    socket = ServerSocket(path: socketPath)
  }

  // MARK: Sessions

  /// Asks for the password, and for the account unless it is given. Then it logs in.
  func login(account knownAccount: String? = nil) throws -> AppSession {
    let account = try knownAccount ?? ask("Account:")
    let password = try askPassword()
    let session = try requestSession(["login", account, password])
    latestToken.withLock { $0 = session.token }
    return session
  }

  func check(_ session: AppSession) throws {
    try send(["check", session.token.revealText()])
  }

  func refresh(_ oldSession: AppSession) throws -> Secret {
    let session = try requestSession(["refresh", oldSession.token.revealText()])
    return session.token
  }

  func logOut(_ session: AppSession) throws {
    try send(["logout", session.token.revealText()])
  }

  // MARK: KeyServer

  func challenge(for account: String) throws -> String {
    try send(["challenge", account]).joined()
  }

  func register(_ key: PublicKey, signature: String) throws {
    let token = latestToken.withLock { $0.revealText() }
    try send(["register", token, key.jwk, signature])
  }

  func signIn(signature: String) throws -> AppSession {
    try requestSession(["sign-in", signature])
  }

  func revoke(signature: String) throws {
    try send(["revoke", signature])
  }

  // MARK: The protocol

  /// Sends a request whose reply is an account, a token, a role and an organisation.
  private func requestSession(_ request: [String]) throws -> AppSession {
    let fields = try send(request)
    guard fields.count == 4 else {
      throw NotesError("The server's answer makes no sense.")
    }
    return AppSession(
      account: fields[0],
      token: Secret(fields[1]),
      context: ["role": fields[2], "organisation": fields[3]])
  }

  /// Sends fields that are separated by tabs, and returns those of the reply after its "ok".
  @discardableResult
  private func send(_ request: [String]) throws -> [String] {
    let reply = try socket.exchange(request.joined(separator: "\t"))
    let fields = reply.split(separator: "\t").map(String.init)
    if fields.first == "ok" {
      return Array(fields.dropFirst())
    }
    switch fields {
    case ["no", "password-changed"]:
      throw Rejection.passwordChanged
    case ["no", "ended"]:
      throw Rejection.unknownCredential
    case ["no", "wrong-password"]:
      throw NotesError("Wrong account or password.")
    default:
      throw NotesError("The server refused the request.")
    }
  }
}
