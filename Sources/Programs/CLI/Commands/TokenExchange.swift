import FingerKeyCommandSyntax
import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// The command of `token refresh`, which reads the old token and prints a new one.
@EventLoop
struct TokenExchange {
  private let path: String
  private let arguments: [String]

  /// Looks for the program at once, so that a typing error is reported before the touch.
  init(_ program: [String]) throws(Refusal) {
    let name = program.first ?? ""
    guard let path = WatchedChild.path(of: name) else {
      throw Refusal(.invalid, UsageMessage.unknownProgram(typed: name.quoted))
    }
    self.path = path
    arguments = Array(program.dropFirst())
  }

  /// Runs the command and returns the new token. After any error, the command is stopped and the terminal restored.
  func run(on oldToken: Secret) async throws -> Secret {
    let input = try Descriptor.pipe()
    let output = try Descriptor.pipe()
    defer { output.reading.close() }
    send(oldToken, to: input.writing)

    let usualModes = Terminal.controlling?.foregroundModes
    let deadline = timeSinceBoot() + .seconds(Limits.refreshSeconds)
    let child = try start(input: input.reading, output: output.writing)
    do {
      return try await newToken(of: child, from: output.reading, until: deadline)
    } catch {
      await child.stop()
      if let usualModes {
        Terminal.controlling?.recover(to: usualModes)
      }
      if timeSinceBoot() >= deadline {
        throw failure(CredentialCommandMessage.refreshTimedOut)
      }
      throw error
    }
  }

  /// Writes on another thread, because the command may print before it has read everything, or may never read.
  private func send(_ token: Secret, to pipe: Descriptor) {
    Task {
      await EventLoop.offload {
        try? pipe.write(token)
        pipe.close()
      }
    }
  }

  /// Starts the command, and closes our copies of its two descriptors.
  private func start(input: Descriptor, output: Descriptor) throws(CommandFailure) -> WatchedChild {
    defer {
      input.close()
      output.close()
    }
    do {
      return try WatchedChild(
        path,
        arguments: arguments,
        descriptors: [STDIN_FILENO: input, STDOUT_FILENO: output])
    } catch {
      throw failure(CredentialCommandMessage.refreshNotStarted(error: error.description))
    }
  }

  private func newToken(
    of child: WatchedChild,
    from output: Descriptor,
    until deadline: Duration
  ) async throws -> Secret {
    let token = try await output.read(upTo: .end, limit: Limits.secret, until: deadline)
    guard let token else {
      let message = CredentialCommandMessage.refreshPrintedTooMuch(kibibytes: Limits.secret / 1024)
      throw Refusal(.tooLarge, message)
    }
    let termination = await child.wait(until: deadline)
    // After Ctrl-C the output may be incomplete, whatever the command's exit code is.
    if Task.isCancelled { throw Refusal.stopped }
    if Interruption.isPending { throw Refusal.stopped }

    switch termination {
    case nil:
      throw Refusal.stopped
    case .killed(let signal):
      throw failure(CredentialCommandMessage.refreshKilled(signal: Int(signal)))
    case .exited(let code) where code != EXIT_SUCCESS:
      throw failure(CredentialCommandMessage.refreshFailed(code: Int(code)))
    case .exited where token.isBlank:
      throw failure(CredentialCommandMessage.refreshPrintedNothing)
    case .exited:
      return token
    }
  }

  private func failure(_ message: Message) -> CommandFailure {
    CommandFailure(reason: "command-failed", message)
  }
}
