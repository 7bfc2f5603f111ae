import FingerKey
import FingerKeyCommandSyntax
import FingerKeySystem

extension StoredNames {
  /// A completion or a suggestion is not worth a longer wait.
  private static let timeLimit: Duration = .seconds(2)

  /// The names in order, each once. There are none if the service refuses, is missing or is slow. It never prompts.
  @EventLoop
  func lookUp(with client: Client) async -> [String] {
    let answer = Mailbox<[String]>()
    let request = EventLoop.start {
      let names = try? await fetch(with: client)
      answer.post(names ?? [])
    }
    defer { request.cancel() }
    let names = await answer.next(until: timeSinceBoot() + Self.timeLimit)
    return Set(names ?? []).sorted()
  }

  private func fetch(with client: Client) async throws(Refusal) -> [String] {
    switch self {
    case .appsWithTokens: try await apps(with: .token, from: client)
    case .appsWithKeys: try await apps(with: .key, from: client)
    case .sshKeys: try await client.sshKeys().map(\.name)
    case .sites: try await client.passkeys().map(\.site)
    case .accounts(let site): try await client.passkeys().filter { $0.site == site }.map(\.account)
    }
  }

  private func apps(with kind: CredentialKind, from client: Client) async throws(Refusal) -> [String] {
    let credentials = try await client.credentials().filter { $0.kind == kind }
    return credentials.compactMap { $0.app?.name }
  }
}
