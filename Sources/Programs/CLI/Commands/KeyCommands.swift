import FingerKey
import FingerKeyCommandSyntax
import FingerKeyJSON
import FingerKeyMessages
import FingerKeySystem

/// The commands that begin with `key`.
@EventLoop
struct KeyCommands {
  /// A challenge of the greatest length may still be followed by a line end.
  private static let longestInput: Int = Limits.challenge + "\r\n".utf8.count

  private let context: CommandContext
  private let app: AppID

  init(_ context: CommandContext) throws(Refusal) {
    self.context = context
    app = try context.namedApp()
  }

  private var invocation: Invocation { context.invocation }
  private var account: String? { invocation.text(.account) }

  func create() async throws {
    if invocation.number(.expires) != nil {
      throw Refusal(.invalid, UsageMessage.keyHasNoEndDate)
    }
    if try await wouldReplaceKey() {
      try await context.confirm(CredentialCommandMessage.confirmReplacingKey(app: app.name))
    }
    let key = try await context.client.createKey(
      for: app,
      account: account,
      neverExpires: invocation.has(.expires),
      requireHardware: invocation.has(.requireHardware),
      prompt: context.prompt)
    let message =
      switch key.credential.protection {
      case .tpm: CredentialCommandMessage.madeKeyInTPM(app: app.name)
      case .hostKey, nil: CredentialCommandMessage.madeKeyUnderHostKey(app: app.name)
      }
    try context.console.result(message, key.credential.json)
  }

  func showPublic() async throws {
    let key = try await context.client.state(of: app).key
    if let revocation = key?.revocation { throw revocation }
    guard let publicKey = key?.publicKey else {
      throw Refusal(.notEnabled, of: .key)
    }
    guard let jwk = JSON(validating: publicKey.jwk) else {
      throw Refusal(.notEnabled, of: .key)
    }
    // PEM ends with a newline, and the console adds one.
    let pem = String(publicKey.pem.dropLast())
    try context.console.result(pem, jwk)
  }

  func sign() async throws {
    let challenge = try await readChallenge()
    let action = invocation.text(.action).flatMap(KeyAction.init)
    let signature = try await context.client.sign(
      challenge,
      for: app,
      action: action ?? .signIn,
      account: account,
      prompt: context.prompt)
    try context.console.result(signature, ["signature": signature])
  }

  func delete() async throws {
    let existed = try await context.client.deleteKey(for: app)
    try await context.reportDeletion(
      for: app,
      existed: existed,
      ifExisted: CredentialCommandMessage.deletedKey(app: app.name),
      ifMissing: CredentialCommandMessage.noKeyToDelete(app: app.name))
  }

  static func list(_ context: CommandContext) async throws {
    try await context.listCredentials(
      of: .key,
      lastHeading: CredentialCommandMessage.heldByHeading,
      ifEmpty: CredentialCommandMessage.noKeys
    ) { key in
      key.protection?.rawValue ?? Layout.emptyCell
    }
  }

  /// Whether a new key would replace one that still works.
  private func wouldReplaceKey() async throws -> Bool {
    guard let oldKey = try await context.client.state(of: app).key else { return false }
    // A key without protection has been erased.
    if oldKey.protection == nil { return false }
    // The service refuses to replace the key of another account.
    return oldKey.account == account
  }

  /// Reads the challenge from standard input. It must be text, because it goes into a JWS.
  private func readChallenge() async throws -> String {
    var boundary = Descriptor.ReadBoundary.end
    if Descriptor.input.isTerminal {
      context.console.note(CredentialCommandMessage.challengePrompt)
      boundary = .newline
    }
    let input = try await Descriptor.input.read(upTo: boundary, limit: Self.longestInput)
    guard let input else {
      throw Refusal(.tooLarge, CredentialCommandMessage.challengeTooLarge)
    }
    guard var text = Self.text(in: input) else {
      throw Refusal(.invalid, CredentialCommandMessage.challengeIsNotText)
    }
    // The line end that `echo` adds is not part of the challenge.
    if text.last == "\n" || text.last == "\r\n" {
      text.removeLast()
    }
    if text.isEmpty {
      throw Refusal(.invalid, CredentialCommandMessage.challengeIsEmpty)
    }
    return text
  }

  /// Decodes `input`. Returns nil if it is not UTF-8 or contains a NUL byte.
  private static func text(in input: Secret) -> String? {
    if input.contains(0) { return nil }
    return input.withBytes { String(validating: $0, as: UTF8.self) }
  }
}
