import FingerKeyMessages
import FingerKeySystem
import Glibc

/// `ssh-keygen-fingerkey`, which runs `ssh-keygen` with fingerkey's agent.
///
/// git signs through `ssh-keygen`, and that does not read `IdentityAgent` from the configuration of ssh.
@EventLoop
enum SSHKeygenProgram {
  private static let agentVariable: String = "SSH_AUTH_SOCK"
  /// The agent reads this in its client's environment, and passes requests for other keys on to that socket.
  private static let upstreamVariable: String = "FINGERKEY_UPSTREAM_AUTH_SOCK"
  private static let notFoundExitCode: Int32 = 127

  /// It returns only if `ssh-keygen` cannot be run.
  static func run(arguments: [String]) async -> Int32 {
    let socket = SSHSetupPaths.agentSocket
    if File.exists(at: socket) {
      if let usualAgent = environmentVariable(agentVariable), usualAgent != socket {
        setenv(upstreamVariable, usualAgent, 1)
      }
      setenv(agentVariable, socket, 1)
    }

    // A blocked or ignored signal would stay so in ssh-keygen.
    signal(SIGPIPE, SIG_DFL)
    var noSignals = sigset_t()
    sigemptyset(&noSignals)
    pthread_sigmask(SIG_SETMASK, &noSignals, nil)

    // The arguments are passed on as bytes, because a file's name need not be UTF-8.
    let program = "ssh-keygen"
    CommandLine.unsafeArgv[0] = strdup(program)
    execvp(program, CommandLine.unsafeArgv)
    Console(isJSON: false).report(CommandFailure(SSHSetupMessage.toolMissing(tool: program)))
    return notFoundExitCode
  }
}
