import FingerKeySystem

@EventLoop
struct SSHSetupCommand {
  let context: CommandContext

  func run() async throws { throw QuietExit(code: 1) }
}
