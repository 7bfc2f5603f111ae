import FingerKeySystem

@EventLoop
struct RunCommand {
  let context: CommandContext

  func run() async throws { throw QuietExit(code: 1) }
}
