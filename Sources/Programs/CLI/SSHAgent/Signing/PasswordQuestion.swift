import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// Asks for the account password: on the client's terminal where that is safe, and otherwise with `SSH_ASKPASS`.
@EventLoop
struct PasswordQuestion {
  /// Other jobs wait for their prompts meanwhile.
  private static let timeout: Duration = .seconds(60)

  let client: ClientProcess
  /// Who asks, and what would be signed.
  let request: String
  let isForwarded: Bool

  /// - Parameter refusal: Why the finger or the last password was refused.
  func ask(after refusal: Refusal) async throws(Refusal) -> Secret {
    let deadline = timeSinceBoot() + Self.timeout
    let prompt = CommandMessage.passwordPrompt(user: environmentVariable("USER") ?? String(getuid()))
    let password: Secret?
    if let input = safeTerminal {
      if refusal.reason != .wrongPassword {
        input.terminal.write(line: request)
      }
      input.terminal.write(line: refusal.message)
      password = await input.read(prompt: prompt, until: deadline)
    } else if let program = askpassProgram {
      let text = [request, refusal.message, prompt.text].joined(separator: "\n")
      let askpass = ProgramOutput(path: program, arguments: [text], environment: client.environment)
      password = await askpass.read(upTo: .newline, limit: Limits.password, until: deadline)
    } else {
      // A flooded service sends its reason only as text, without `details`.
      let sentences = [refusal.message, SSHAgentMessage.cannotAskForPassword.text]
      throw Refusal(refusal.reason, sentences.joined(separator: " "))
    }
    guard let password, !password.isEmpty else { throw Refusal(.cancelled, SSHAgentMessage.noPassword) }
    return password
  }

  private var safeTerminal: TerminalPassword? {
    // The client is an ssh that sends what is typed to the other machine.
    if isForwarded { return nil }
    guard let terminal = ClientTerminal(of: client) else { return nil }
    let input = TerminalPassword(terminal: terminal)
    return input.isSafe ? input : nil
  }

  private var askpassProgram: String? {
    if client.variable("SSH_ASKPASS_REQUIRE") == "never" { return nil }
    return client.variable("SSH_ASKPASS").flatMap(WatchedChild.path(of:))
  }
}
