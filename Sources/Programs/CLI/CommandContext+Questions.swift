import FingerKeyCore
import FingerKeyMessages

extension CommandContext {
  /// Says what a question is about. It goes where the question will, so that a redirection cannot hide it.
  func explain(_ lines: [String]) {
    try? (Terminal.controlling?.descriptor ?? .error).write(lines.map { $0 + "\n" }.joined())
  }

  /// Returns only after a yes, or with `--yes`. `flag` is what the refusal suggests when nobody can be asked.
  func confirm(_ question: String, flag: String = "--yes") async throws {
    if invocation.has(.yes) { return }
    guard let terminal = Terminal.controlling else {
      throw Refusal(.invalid, "This needs a yes, and there is no terminal to ask on; run it again with \(flag).")
    }
    guard try await terminal.ask(question, byDefault: false) else { throw Refusal.stopped }
  }

  /// Proposes a further step to a person. A script is never asked, and `--yes` does not accept for it.
  func offer(_ question: String) async throws -> Bool {
    guard !console.isJSON, !invocation.has(.yes), Descriptor.input.isTerminal, let terminal = Terminal.controlling
    else { return false }
    return try await terminal.ask(question, byDefault: true)
  }

  /// The account password: typed, or the first line of standard input if that is piped or there is no terminal.
  func readPassword() async throws -> Secret {
    let input = Descriptor.input
    let keyboard = input.isTerminal ? Terminal(descriptor: input) : nil
    let password: Secret?
    if !input.isPiped, let terminal = Terminal.controlling ?? keyboard {
      password = try await terminal.readHidden("Password for \(user.printable): ", limit: Limits.password)
    } else {
      password = try await input.read(upTo: .newline, limit: Limits.password)
    }
    guard let password else {
      throw Refusal(.tooLarge, "The password is longer than \(Limits.password) bytes; give the account password.")
    }
    guard !password.isEmpty else {
      throw Refusal(.invalid, "No password was given; type it at the prompt, or pipe it to standard input.")
    }
    return password
  }

  /// A token: all of standard input, or one hidden line if that is a terminal.
  func readSecret() async throws -> Secret {
    guard Descriptor.input.isTerminal else {
      guard let secret = try await Descriptor.input.read(upTo: .end, limit: Limits.secret) else {
        throw Refusal(.tooLarge, "The secret is longer than \(Limits.secret / 1024) KiB; store a key to it instead.")
      }
      guard !secret.isBlank else { throw Refusal(.invalid, "The secret is empty; pipe it to standard input.") }
      return secret
    }
    let terminal = Terminal.controlling ?? Terminal(descriptor: .input)
    let typed = try await terminal.readHidden("Secret (not shown): ", limit: Terminal.longestLine, alone: true)
    guard let secret = typed else {
      throw Refusal(.tooLarge, "A typed secret is one line of under 4 KiB; pipe this one to standard input.")
    }
    guard !secret.isEmpty else { throw Refusal(.invalid, "The secret is empty; type it, or pipe it in.") }
    return secret
  }
}
