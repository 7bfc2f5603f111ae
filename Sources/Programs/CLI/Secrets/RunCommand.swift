import FingerKey
import FingerKeyCommandSyntax
import FingerKeyMessages
import FingerKeySecretFormats
import FingerKeySystem
import Glibc

/// `run`, which replaces this process with a command that has a stored .env file in its environment.
@EventLoop
struct RunCommand {
  /// Shells use these codes for a program that cannot be run, and for one that does not exist.
  private static let notRunnableExitCode: Int32 = 126
  private static let notFoundExitCode: Int32 = 127

  let context: CommandContext

  private var commandLine: [String] { context.invocation.program }
  private var program: String { commandLine.first ?? "" }

  /// Returns only by throwing.
  func run() async throws {
    let app = try context.namedApp()
    let path = try findProgram()
    let token = try await context.releaseToken(of: app)
    let assignments: [Secret]
    do {
      assignments = try EnvFile.assignments(in: token.secret)
    } catch {
      throw Refusal(.invalid, details: [error.message, RunMessage.storeAgain(app: app.name)])
    }
    if Task.isCancelled { throw Refusal.stopped }

    let error = replaceProcess(with: path, adding: assignments)
    let exitCode = error.code == ENOENT ? Self.notFoundExitCode : Self.notRunnableExitCode
    throw report(RunMessage.notStarted(program: program.quoted, error: error.description), exitCode: exitCode)
  }

  /// This comes before the touch, so that a typing error costs none.
  private func findProgram() throws(QuietExit) -> String {
    if let path = WatchedChild.path(of: program) { return path }
    if program.contains("/"), File.exists(at: program) {
      throw report(RunMessage.notExecutable(program: program.quoted), exitCode: Self.notRunnableExitCode)
    }
    throw report(UsageMessage.unknownProgram(typed: program.quoted), exitCode: Self.notFoundExitCode)
  }

  /// Returns only if the program cannot be started.
  private func replaceProcess(with path: String, adding assignments: [Secret]) -> Errno {
    let entries = assignments.map { Secret(joining: [$0, Secret([0])]) }
    // SAFETY: `putenv` keeps each pointer and makes no copy. The entries live until the environment has dropped them.
    defer {
      clearenv()
      extendLifetime(entries)
    }
    for entry in entries {
      let start = entry.withBytes { $0.bindMemory(to: CChar.self).baseAddress }
      guard let start, putenv(UnsafeMutablePointer(mutating: start)) == 0 else { return Errno() }
    }

    InheritedSignals.restore()
    // SAFETY: the command line is the end of our own, which ends with a null pointer.
    let rawCommandLine = CommandLine.unsafeArgv + (Int(CommandLine.argc) - commandLine.count)
    // The path contains a slash, so nothing is searched. As in a shell, a script without `#!` is run by sh.
    execvp(path, rawCommandLine)
    return Errno()
  }

  private func report(_ message: Message, exitCode: Int32) -> QuietExit {
    context.console.report(CommandFailure(reason: "command-failed", message))
    return QuietExit(code: exitCode)
  }
}

extension EnvFile.Fault {
  fileprivate var message: Message {
    switch self {
    case .isUTF16: RunMessage.isUTF16
    case .nulByte(let line): RunMessage.nulByte(line: line)
    case .badName(let line): RunMessage.badName(line: line)
    case .noEqualsSign(let line): RunMessage.noEqualsSign(line: line)
    case .unclosedQuote(let line): RunMessage.unclosedQuote(line: line)
    case .textAfterQuote(let line): RunMessage.textAfterQuote(line: line)
    }
  }
}
