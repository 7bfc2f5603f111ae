import FingerKeyMessages
import FingerKeySystem
import Glibc

/// `ssh-keygen-fingerkey`, which runs `ssh-keygen` with fingerkey's agent.
///
/// git signs through `ssh-keygen`, and that does not read `IdentityAgent` from the configuration of ssh.
@EventLoop
enum SSHKeygenProgram {
  private static let notFoundExitCode: Int32 = 127

  /// It returns only if `ssh-keygen` cannot be run.
  static func run(arguments: [String]) async -> Int32 {
    let socket = SSHSetupPaths.agentSocket
    if File.exists(at: socket) {
      if let usualAgent = environmentVariable(AgentLocations.socketVariable), usualAgent != socket {
        setenv(AgentLocations.upstreamVariable, usualAgent, 1)
      }
      setenv(AgentLocations.socketVariable, socket, 1)
    }

    // A blocked or ignored signal would stay so in ssh-keygen.
    InheritedSignals.restore()

    // The arguments are passed on as bytes, because a file's name need not be UTF-8.
    let program = "ssh-keygen"
    CommandLine.unsafeArgv[0] = strdup(program)
    execvp(program, CommandLine.unsafeArgv)
    Console(isJSON: false).report(CommandFailure(SSHSetupMessage.toolMissing(tool: program)))
    return notFoundExitCode
  }
}
