import FingerKey
import Glibc
import Synchronization

/// Speaks to `server.py`. Only the server's own "no" becomes a `Rejection`, which erases the credential.
final class AccountServer: KeyServer {
  private let path: String
  /// The latest login's, which registering a key needs.
  private let token: Mutex<Secret> = Mutex(Secret(""))

  init(socket path: String) { self.path = path }

  func login(account: String? = nil) throws -> AppSession {
    let session = try session("login", account ?? ask("Account:"), askPassword())
    token.withLock { $0 = session.token }
    return session
  }

  func check(_ session: AppSession) throws { try send(["check", session.token.revealText()]) }
  func refresh(_ old: AppSession) throws -> Secret { try session("refresh", old.token.revealText()).token }
  func logOut(_ session: AppSession) throws { try send(["logout", session.token.revealText()]) }

  func challenge(for account: String) throws -> String { try send(["challenge", account]).joined() }
  func signIn(signature: String) throws -> AppSession { try session("sign-in", signature) }
  func revoke(signature: String) throws { try send(["revoke", signature]) }

  func register(_ key: PublicKey, signature: String) throws {
    try send(["register", token.withLock { $0.revealText() }, key.jwk, signature])
  }

  private func session(_ request: String...) throws -> AppSession {
    let words = try send(request)
    guard words.count == 4 else { throw Failure("The server's answer makes no sense.") }
    return AppSession(
      account: words[0], token: Secret(words[1]), context: ["role": words[2], "organisation": words[3]])
  }

  @discardableResult
  private func send(_ request: [String]) throws -> [String] {
    let words = try exchange(request.joined(separator: "\t") + "\n").split(separator: "\t").map(String.init)
    switch words {
    case _ where words.first == "ok": return Array(words.dropFirst())
    case ["no", "password-changed"]: throw Rejection.passwordChanged
    case ["no", "ended"]: throw Rejection.unknownCredential
    case ["no", "wrong-password"]: throw Failure("Wrong account or password.")
    default: throw Failure("The server refused the request.")
    }
  }

  private func exchange(_ line: String) throws -> String {
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8.prefix($0.count - 1)) }
    let descriptor = socket(AF_UNIX, CInt(SOCK_STREAM.rawValue), 0)
    defer { close(descriptor) }
    let status = withUnsafeBytes(of: address) {
      connect(descriptor, $0.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t($0.count))
    }
    guard status == 0, Glibc.send(descriptor, line, line.utf8.count, CInt(MSG_NOSIGNAL)) == line.utf8.count else {
      throw Failure("The server does not answer.")
    }
    var answer = [UInt8](repeating: 0, count: 4096)
    let count = recv(descriptor, &answer, answer.count, CInt(MSG_WAITALL))
    return String(decoding: answer.prefix(max(count - 1, 0)), as: UTF8.self)
  }
}
