import FingerKeyCommandSyntax
import FingerKeyCore
import FingerKeyGuidedSetup
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// Parses the command line, runs the command and chooses the exit code.
@EventLoop
enum Program {
  static func run() async -> Int32 {
    // A write to a closed pipe then fails with EPIPE, and does not end the process.
    signal(SIGPIPE, SIG_IGN)
    if let exitCode = await BackgroundTask.run(commandLine: CommandLine.arguments) {
      return exitCode
    }
    let arguments = Array(CommandLine.arguments.dropFirst())
    if let helper = HelperProgram(startedAs: CommandLine.arguments.first ?? "") {
      return await helper.run(arguments: arguments)
    }
    if arguments.first == CompletionRequest.marker {
      await NameCompletion.printNames(after: Array(arguments.dropFirst()))
      return 0
    }
    let console = Console(isJSON: Parser.wantsJSON(arguments))
    // Locking the screen must not wait for the account database, and a signal must not cancel it.
    if case .run(let invocation) = try? Parser.parse(arguments), invocation.command == .lockScreen {
      let command = LockScreenCommand(commandLine: invocation.program, isExact: hasValidUTF8, console: console)
      return await command.run()
    }

    let work = Task { try await execute(arguments, on: console) }
    let interruption = Interruption { work.cancel() }
    do {
      try await work.value
      return 0
    } catch let exit as QuietExit {
      return exit.code
    } catch {
      let failure = CommandFailure(error)
      if interruption.signal == SIGINT {
        console.endEchoedLine()
      }
      console.report(failure)
      return interruption.exitCode ?? failure.exitCode
    }
  }

  private static func execute(_ arguments: [String], on console: Console) async throws {
    guard hasValidUTF8 else { throw Refusal(.invalid, UsageMessage.argumentIsNotUTF8) }
    if let request = RootRequest(arguments: arguments) {
      return try await RootSteps(request: request, console: console).run()
    }
    switch try Parser.parse(arguments) {
    case .help(let words):
      let help = Help.text(for: words)
      try console.result(help, ["help": help])
    case .version:
      try console.result("fingerkey \(fingerKeyVersion)", ["version": fingerKeyVersion])
    case .run(let invocation):
      try await run(invocation, on: console)
    }
  }

  /// Swift repairs invalid UTF-8 in the arguments, which could turn two different names into one.
  private static var hasValidUTF8: Bool {
    let rawArguments = UnsafeBufferPointer(
      start: CommandLine.unsafeArgv,
      count: Int(CommandLine.argc))
    return rawArguments.dropFirst().allSatisfy { pointer in
      let text = pointer.flatMap { String(validatingCString: $0) }
      return text != nil
    }
  }

  private static func run(_ invocation: Invocation, on console: Console) async throws {
    let context: CommandContext
    do {
      context = try await CommandContext(invocation, console)
    } catch {
      // The doctor reports a slow account database as a finding, although it can check nothing else.
      guard invocation.command == .doctor else { throw error }
      guard error.has(RefusalMessage.slowAccountLookup) else { throw error }
      try DoctorCommand.report([.slowAccountLookup], usbDevices: [], on: console)
      return
    }
    do {
      try await dispatch(context)
    } catch let refusal as Refusal {
      throw await context.addingSimilarName(to: refusal)
    }
  }

  private static func dispatch(_ context: CommandContext) async throws {
    switch context.invocation.command {
    case .status:
      try await StatusCommand(context: context).run()
    case .readers:
      try await ReaderCommands(context: context).readers()
    case .enroll:
      try await EnrollCommand(context: context).run()
    case .list:
      try await ReaderCommands(context: context).list()
    case .delete:
      try await DeleteCommand(context: context).run()
    case .verify:
      try await VerifyCommand(context: context).run()
    case .enable:
      try await SignInCommands(context: context).enable()
    case .trust:
      try await SignInCommands(context: context).trust()
    case .disable:
      try await SignInCommands(context: context).disable()
    case .lock:
      try await SignInCommands(context: context).lock()
    case .unlock:
      try await SignInCommands(context: context).unlock()
    case .lockScreen:
      // `run()` starts this command itself, without a context.
      break
    case .tokenStore:
      try await TokenCommands(context).store()
    case .tokenGet:
      try await TokenCommands(context).get()
    case .tokenRefresh:
      try await TokenCommands(context).refresh()
    case .tokenDelete:
      try await TokenCommands(context).delete()
    case .tokenList:
      try await TokenCommands.list(context)
    case .run:
      try await RunCommand(context: context).run()
    case .keyCreate:
      try await KeyCommands(context).create()
    case .keyPublic:
      try await KeyCommands(context).showPublic()
    case .keySign:
      try await KeyCommands(context).sign()
    case .keyDelete:
      try await KeyCommands(context).delete()
    case .keyList:
      try await KeyCommands.list(context)
    case .sshCreate:
      try await SSHKeyCommands(context: context).create()
    case .sshPublic:
      try await SSHKeyCommands(context: context).showPublic()
    case .sshList:
      try await SSHKeyCommands(context: context).list()
    case .sshDelete:
      try await SSHKeyCommands(context: context).delete()
    case .sshSetup:
      try await SSHSetupCommand(context: context).run()
    case .passkeyEnable:
      try await PasskeyCommands(context: context).enable()
    case .passkeyDisable:
      try await PasskeyCommands(context: context).disable()
    case .passkeyList:
      try await PasskeyCommands(context: context).list()
    case .passkeyDelete:
      try await PasskeyCommands(context: context).delete()
    case .log:
      try await LogCommand(context: context).run()
    case .stats:
      try await StatsCommand(context: context).run()
    case .doctor:
      try await DoctorCommand(context: context).run()
    case .setup:
      try await SetupCommand(context: context).run()
    case .revoke:
      try await SignInCommands(context: context).revoke()
    }
  }
}
