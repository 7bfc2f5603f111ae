import FingerKey
import FingerKeyCommandSyntax
import FingerKeyJSON
import FingerKeySystem

@EventLoop
struct TokenCommands {
  private let context: CommandContext
  private let app: AppID

  init(_ context: CommandContext) throws(Refusal) {
    guard let app = context.invocation.app else { throw Refusal(.invalid) }
    self.context = context
    self.app = app
  }

  private var account: String? { context.invocation.text(.account) }

  func store() async throws {
    let options = context.invocation
    let lifetime: Lifetime =
      options.number(.expires).map { .atMost(.seconds($0)) } ?? (options.has(.expires) ? .unlimited : .standard)
    let secret = try await context.readSecret()
    let stored = try await context.client.storeToken(
      secret, for: app, account: account, context: options.text(.context), lifetime: lifetime,
      requireHardware: options.has(.requireHardware), prompt: context.prompt)
    let end = stored.expires.map { "expires on \(Layout.date($0)) at the latest" } ?? "never expires"
    try context.console.result("Stored the token of \(app); it \(end).", JSON(members: stored.members))
  }

  func get() async throws {
    let token = try await context.client.token(for: app, account: account, prompt: context.prompt)
    var parts = [token.secret]
    if context.console.isJSON {
      // The secret is spliced in as bytes, because a String cannot be wiped.
      let stored = token.context.map { JSON(validating: $0) ?? $0.json }
      let head = JSON(members: token.credential.members + [("context", stored)]).text.dropLast()
      parts = [Secret(head + #","secret_base64":""#), token.secret.base64, Secret("\"}\n")]
    }
    do throws(Errno) {
      for part in parts { try Descriptor.output.write(part) }
    } catch {
      throw Failure("The token could not be written (\(error)); check where standard output goes.")
    }
    let endsLine = parts.last?.withBytes { $0.last == UInt8(ascii: "\n") } ?? true
    if !endsLine, Descriptor.output.isTerminal, Descriptor.error.isTerminal { context.console.note("") }
  }

  func refresh() async throws {
    let exchange = try TokenExchange(context.invocation.program)
    let token = try await context.client.refreshToken(for: app, account: account, prompt: context.prompt) {
      try await exchange.run(on: $0.secret)
    }
    try context.console.result("Refreshed the token of \(app).", JSON(members: token.credential.members))
  }

  func delete() async throws { try context.reportDeletion(of: .token, app, await context.client.deleteToken(for: app)) }

  static func list(_ context: CommandContext) async throws {
    try await context.listCredentials(of: .token, last: "EXPIRES", addWith: "token store") {
      $0.expires.map { Layout.date($0) } ?? "never"
    }
  }
}
