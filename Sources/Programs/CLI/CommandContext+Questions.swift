import FingerKeyCommandSyntax
import FingerKeyCore
import FingerKeyMessages

extension CommandContext {
  /// Says what a question is about. The text goes where the question will, so that a redirection cannot hide it.
  func explain(_ lines: [String]) {
    let destination = Terminal.controlling?.descriptor ?? .error
    try? destination.write(lines: lines)
  }

  func explain(_ message: Message) {
    explain([message.text])
  }

  /// Returns only if the user answers yes, or gave `--yes`.
  ///
  /// If there is no terminal to ask on, the refusal suggests `option`.
  func confirm(_ question: String, orSuggest option: CommandOption = .yes) async throws {
    if invocation.has(.yes) { return }
    guard let terminal = Terminal.controlling else {
      throw Refusal(.invalid, CommandMessage.noTerminalToConfirm(flag: option.flag))
    }
    let isConfirmed = try await terminal.ask(question, byDefault: false)
    guard isConfirmed else { throw Refusal.stopped }
  }

  func confirm(_ question: Message, orSuggest option: CommandOption = .yes) async throws {
    try await confirm(question.text, orSuggest: option)
  }

  /// Whether a person has typed the command. A script is taken to mean what it says.
  var isInteractive: Bool {
    if console.isJSON { return false }
    return Descriptor.input.isTerminal && Terminal.controlling != nil
  }

  /// Proposes a further step to a person, and returns whether it was accepted.
  func offer(_ question: Message) async throws -> Bool {
    // A script is never asked, and `--yes` does not accept the step for it.
    if console.isJSON { return false }
    if invocation.has(.yes) { return false }
    guard Descriptor.input.isTerminal else { return false }
    guard let terminal = Terminal.controlling else { return false }
    return try await terminal.ask(question.text, byDefault: true)
  }

  // MARK: The account password

  /// Reads the password from the terminal. If input is piped or there is no terminal, it reads the first line of input.
  func readPassword() async throws -> Secret {
    let password: Secret?
    if let terminal = terminalForPassword {
      let prompt = CommandMessage.passwordPrompt(user: user)
      password = try await terminal.readHidden(prompt, limit: Limits.password)
    } else if mustLeaveInput {
      throw Refusal(.invalid, RunMessage.noTerminalForPassword)
    } else {
      password = try await Descriptor.input.read(upTo: .newline, limit: Limits.password)
    }
    guard let password else {
      throw Refusal(.tooLarge, CommandMessage.passwordTooLong(limit: Limits.password))
    }
    if password.isEmpty {
      throw Refusal(.invalid, CommandMessage.passwordMissing)
    }
    return password
  }

  /// Whether standard input belongs to the program that the command will run.
  private var mustLeaveInput: Bool { invocation.command == .run }

  private var terminalForPassword: Terminal? {
    if Descriptor.input.isPiped, !mustLeaveInput { return nil }
    if let terminal = Terminal.controlling { return terminal }
    guard Descriptor.input.isTerminal else { return nil }
    return Terminal(descriptor: .input)
  }

  // MARK: A token

  /// Reads all of standard input, or one hidden line if that is a terminal.
  func readSecret() async throws -> Secret {
    if Descriptor.input.isTerminal {
      return try await readTypedSecret()
    }
    return try await readPipedSecret()
  }

  private func readPipedSecret() async throws -> Secret {
    let secret = try await Descriptor.input.read(upTo: .end, limit: Limits.secret)
    guard let secret else {
      let message = CredentialCommandMessage.pipedSecretTooLong(kibibytes: Limits.secret / 1024)
      throw Refusal(.tooLarge, message)
    }
    if secret.isBlank {
      throw Refusal(.invalid, CredentialCommandMessage.pipedSecretIsEmpty)
    }
    return secret
  }

  private func readTypedSecret() async throws -> Secret {
    let terminal = Terminal.controlling ?? Terminal(descriptor: .input)
    let secret = try await terminal.readHidden(
      CredentialCommandMessage.secretPrompt,
      limit: Terminal.longestLine,
      mustBeOnlyLine: true)
    guard let secret else {
      throw Refusal(.tooLarge, CredentialCommandMessage.typedSecretTooLong)
    }
    if secret.isEmpty {
      throw Refusal(.invalid, CredentialCommandMessage.typedSecretIsEmpty)
    }
    return secret
  }
}
