import FingerKey
import FingerKeyCommandSyntax
import FingerKeyJSON
import FingerKeyMessages
import FingerKeySystem

/// The commands that begin with `token`.
@EventLoop
struct TokenCommands {
  private let context: CommandContext
  private let app: AppID

  init(_ context: CommandContext) throws(Refusal) {
    self.context = context
    app = try context.namedApp()
  }

  private var invocation: Invocation { context.invocation }
  private var account: String? { invocation.text(.account) }

  /// The lifetime that `--expires` asks for.
  private var lifetime: Lifetime {
    guard invocation.has(.expires) else { return .standard }
    guard let seconds = invocation.number(.expires) else { return .unlimited }
    return .atMost(.seconds(seconds))
  }

  func store() async throws {
    if invocation.has(.lasting) {
      try await storeLasting()
      return
    }
    let secret = try await context.readSecret()
    let stored = try await context.client.storeToken(
      secret,
      for: app,
      account: account,
      context: invocation.text(.context),
      lifetime: lifetime,
      requireHardware: invocation.has(.requireHardware),
      prompt: context.prompt)
    let message: Message
    if let end = stored.expires {
      message = CredentialCommandMessage.storedToken(app: app.name, date: Layout.date(end))
    } else {
      message = CredentialCommandMessage.storedTokenWithoutEnd(app: app.name)
    }
    try context.console.result(([message] + Self.earlierEnds(of: stored)).text, stored.json)
  }

  private func storeLasting() async throws {
    if invocation.number(.expires) != nil {
      throw Refusal(.invalid, UsageMessage.lastingHasNoEndDate)
    }
    let stored = try await context.client.storeLastingToken(
      context.readSecret(),
      for: app,
      account: account,
      context: invocation.text(.context),
      requireHardware: invocation.has(.requireHardware),
      prompt: context.prompt)
    let sentences = [LastingCommandMessage.storedLastingToken(app: app.name), stored.protection?.lastingWarning]
    try context.console.result(sentences.compactMap(\.self).text, stored.json)
  }

  /// What ends an ordinary token before its end date.
  private static func earlierEnds(of token: Credential) -> [Message] {
    var sentences: [Message] = []
    if let end = token.expiresUnused, end != token.expires {
      sentences.append(LastingCommandMessage.endsIfUnused(date: Layout.date(end)))
    }
    sentences.append(LastingCommandMessage.whatErasesIt)
    if token.protection == .tpm {
      sentences.append(LastingCommandMessage.firmwareErasesIt)
    }
    return sentences + [LastingCommandMessage.considerLasting]
  }

  func get() async throws {
    let token = try await context.releaseToken(of: app)
    if context.console.isJSON {
      try writeOutput(Self.jsonParts(of: token))
      return
    }
    try writeOutput([token.secret])
    endTerminalLine(after: token.secret)
  }

  func refresh() async throws {
    let exchange = try TokenExchange(invocation.program)
    let newToken = try await context.client.refreshToken(
      for: app,
      account: account,
      prompt: context.prompt
    ) { oldToken in
      try await exchange.run(on: oldToken.secret)
    }
    try context.console.result(
      CredentialCommandMessage.refreshedToken(app: app.name),
      newToken.credential.json)
  }

  func delete() async throws {
    if context.isInteractive, let token = try await context.client.state(of: app).token, token.isLasting,
      !token.isRevoked
    {
      try await context.confirm(LastingCommandMessage.confirmErasingToken(app: app.name))
    }
    let existed = try await context.client.deleteToken(for: app)
    try await context.reportDeletion(
      for: app,
      existed: existed,
      ifExisted: CredentialCommandMessage.deletedToken(app: app.name),
      ifMissing: CredentialCommandMessage.noTokenToDelete(app: app.name))
  }

  static func list(_ context: CommandContext) async throws {
    try await context.listCredentials(
      of: .token,
      lastHeading: CredentialCommandMessage.expiresHeading,
      ifEmpty: CredentialCommandMessage.noTokens
    ) { token in
      if let suspension = token.suspension {
        return LastingCommandMessage.suspended(reason: suspension.reason.rawValue).text
      }
      if token.isLasting { return LastingCommandMessage.lasting.text }
      guard let end = token.expires else {
        return CredentialCommandMessage.neverExpires.text
      }
      return Layout.date(end)
    }
  }

  /// One line of JSON, in parts. The secret is a part of its own and stays in bytes, because a String cannot be wiped.
  private static func jsonParts(of token: Token) -> [Secret] {
    var members = token.credential.jsonMembers
    if let text = token.context {
      // An app may have stored a context that is not JSON. That one is shown as a string.
      members.append(("context", JSON(validating: text) ?? text.json))
    }
    let withoutClosingBrace = JSON(members: members).text.dropLast()
    return [
      Secret(withoutClosingBrace + #","secret_base64":""#),
      token.secret.base64,
      Secret("\"}\n"),
    ]
  }

  /// Unlike the console, this treats a closed pipe as a failure.
  private func writeOutput(_ parts: [Secret]) throws(CommandFailure) {
    do throws(Errno) {
      for part in parts {
        try Descriptor.output.write(part)
      }
    } catch {
      throw CommandFailure(CredentialCommandMessage.tokenNotWritten(error: error.description))
    }
  }

  /// Moves the shell's prompt to a new line. The newline goes to standard error, so the output stays exact.
  private func endTerminalLine(after secret: Secret) {
    let endsWithNewline = secret.withBytes { $0.last == UInt8(ascii: "\n") }
    if endsWithNewline { return }
    guard Descriptor.output.isTerminal else { return }
    guard Descriptor.error.isTerminal else { return }
    context.console.note("")
  }
}
