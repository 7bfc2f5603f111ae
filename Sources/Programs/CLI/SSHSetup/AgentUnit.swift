import FingerKeyMessages
import FingerKeySystem
import Glibc

/// The agent's socket, in the user's systemd.
@EventLoop
enum AgentUnit {
  private static let socket: String = "fingerkey-ssh-agent.socket"
  private static let service: String = "fingerkey-ssh-agent.service"

  /// Whether it starts at each login.
  static var isEnabled: Bool {
    succeeds(["is-enabled", socket])
  }

  static var isListening: Bool {
    succeeds(["is-active", socket])
  }

  static func enable() throws(CommandFailure) {
    let run = try systemctl(["enable", "--now", socket])
    guard run.hasSucceeded else {
      throw CommandFailure(SSHSetupMessage.agentNotStarted(output: run.lines.last ?? ""))
    }
  }

  /// Returns whether that worked.
  @discardableResult
  static func disable() -> Bool {
    succeeds(["disable", "--now", socket]) && succeeds(["stop", service])
  }

  private static func succeeds(_ arguments: [String]) -> Bool {
    let run = try? systemctl(arguments)
    return run?.hasSucceeded ?? false
  }

  private static func systemctl(_ arguments: [String]) throws(CommandFailure) -> ToolRun {
    // systemctl needs this variable, and a shell under `su` does not have it.
    setenv("XDG_RUNTIME_DIR", SSHSetupPaths.runtimeFolder, 0)
    return try ToolRun("systemctl", ["--user"] + arguments)
  }
}
