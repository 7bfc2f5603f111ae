import FingerKeyCommandSyntax
import FingerKeyCore
import FingerKeySystem
import Glibc

/// From the command line to an exit code.
@EventLoop
enum Program {
  static func run() async -> Int32 {
    signal(SIGPIPE, SIG_IGN)
    let arguments = Array(CommandLine.arguments.dropFirst())
    let console = Console(isJSON: Parser.wantsJSON(arguments))
    let work = Task { try await serve(arguments, on: console) }
    let interruption = Interruption { work.cancel() }
    do {
      try await work.value
      return 0
    } catch let exit as QuietExit {
      return exit.code
    } catch {
      let failure = Failure(error)
      if interruption.signal == SIGINT { console.endEchoedLine() }
      console.report(failure)
      return interruption.signal.map { 128 + $0 } ?? failure.exitCode
    }
  }

  private static func serve(_ arguments: [String], on console: Console) async throws {
    // Swift mends bad UTF-8 in arguments, which would turn two different names into one.
    let raw = UnsafeBufferPointer(start: CommandLine.unsafeArgv, count: Int(CommandLine.argc)).dropFirst()
    guard raw.allSatisfy({ $0.flatMap { String(validatingCString: $0) } != nil }) else {
      throw Refusal(.invalid, "An argument is not valid UTF-8; retype it.")
    }
    switch try Parser.parse(arguments) {
    case .help(let words): try console.result(Help.text(for: words), ["help": Help.text(for: words)])
    case .version: try console.result("fingerkey \(fingerKeyVersion)", ["version": fingerKeyVersion])
    case .run(let invocation): try await run(invocation, on: console)
    }
  }

  private static func run(_ invocation: Invocation, on console: Console) async throws {
    let context: CommandContext
    do { context = try await CommandContext(invocation, console) } catch {
      guard invocation.command == .doctor, error == .slowAccountLookup else { throw error }
      return try DoctorCommand.report([.slowAccountLookup], usbDevices: [], on: console)
    }
    try await dispatch(context)
  }

  private static func dispatch(_ context: CommandContext) async throws {
    switch context.invocation.command {
    case .status: try await StatusCommand(context: context).run()
    case .readers: try await ReaderCommands(context: context).readers()
    case .enroll: try await EnrollCommand(context: context).run()
    case .list: try await ReaderCommands(context: context).list()
    case .delete: try await DeleteCommand(context: context).run()
    case .verify: try await VerifyCommand(context: context).run()
    case .enable: try await SignInCommands(context: context).enable()
    case .disable: try await SignInCommands(context: context).disable()
    case .lock: try await SignInCommands(context: context).lock()
    case .unlock: try await SignInCommands(context: context).unlock()
    case .tokenStore: try await TokenCommands(context).store()
    case .tokenGet: try await TokenCommands(context).get()
    case .tokenRefresh: try await TokenCommands(context).refresh()
    case .tokenDelete: try await TokenCommands(context).delete()
    case .tokenList: try await TokenCommands.list(context)
    case .keyCreate: try await KeyCommands(context).create()
    case .keyPublic: try await KeyCommands(context).showPublic()
    case .keySign: try await KeyCommands(context).sign()
    case .keyDelete: try await KeyCommands(context).delete()
    case .keyList: try await KeyCommands.list(context)
    case .log: try await ActivityCommands(context: context).log()
    case .stats: try await ActivityCommands(context: context).stats()
    case .doctor: try await DoctorCommand(context: context).run()
    case .setup: try await SetupCommand(context: context).run()
    case .revoke: try await SignInCommands(context: context).revoke()
    }
  }
}
