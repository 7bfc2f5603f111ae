import FingerKey
import FingerKeyCommandSyntax
import FingerKeyJSON
import FingerKeySystem

@EventLoop
struct KeyCommands {
  private let context: CommandContext
  private let app: AppID

  init(_ context: CommandContext) throws(Refusal) {
    guard let app = context.invocation.app else { throw Refusal(.invalid) }
    self.context = context
    self.app = app
  }

  func create() async throws {
    let options = context.invocation
    if options.number(.expires) != nil {
      throw Refusal(.invalid, "A key has no end date, only an idle limit; use `--expires never` to waive that.")
    }
    let account = options.text(.account)
    if let old = try await context.client.state(of: app).key, old.protection != nil, old.account == account {
      try await context.confirm("\(app) has a key that its server may still trust. Replace it?")
    }
    let key = try await context.client.createKey(
      for: app, account: account, neverExpires: options.has(.expires), requireHardware: options.has(.requireHardware),
      prompt: context.prompt)
    let place = key.credential.protection == .tpm ? "in the TPM" : "under the host key, as no TPM is in use"
    try context.console.result(
      "Made the key of \(app) \(place); `fingerkey key public` shows its public half.",
      JSON(members: key.credential.members))
  }

  func showPublic() async throws {
    let key = try await context.client.state(of: app).key
    if let revocation = key?.revocation { throw revocation }
    guard let publicKey = key?.publicKey, let jwk = JSON(validating: publicKey.jwk) else {
      throw Refusal(.notEnabled, of: .key)
    }
    try context.console.result(String(publicKey.pem.dropLast()), jwk)
  }

  func sign() async throws {
    let options = context.invocation
    let signature = try await context.client.sign(
      try await readChallenge(), for: app, action: options.text(.action).flatMap(KeyAction.init) ?? .signIn,
      account: options.text(.account), prompt: context.prompt)
    try context.console.result(signature, ["signature": signature])
  }

  func delete() async throws { try context.reportDeletion(of: .key, app, await context.client.deleteKey(for: app)) }

  static func list(_ context: CommandContext) async throws {
    try await context.listCredentials(of: .key, last: "HELD BY", addWith: "key create") { $0.protection?.rawValue }
  }

  /// A JWS holds text, and the line end that `echo` adds is no part of a challenge.
  private func readChallenge() async throws -> String {
    if Descriptor.input.isTerminal { context.console.note("Type the challenge, then Enter.") }
    let input = try await Descriptor.input.read(
      upTo: Descriptor.input.isTerminal ? .newline : .end, limit: Limits.challenge + 2)
    guard let input else { throw Refusal(.tooLarge, "The challenge is larger than 4 KiB; send a shorter one.") }
    guard var text = input.withBytes({ $0.contains(0) ? nil : String(validating: $0, as: UTF8.self) }) else {
      throw Refusal(.invalid, "The challenge is not text; send it in base64 or hexadecimal.")
    }
    if text.last == "\n" || text.last == "\r\n" { text.removeLast() }
    guard !text.isEmpty else { throw Refusal(.invalid, "The challenge is empty; pipe it to standard input.") }
    return text
  }
}
