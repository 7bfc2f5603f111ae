internal import CFingerKeySystemd
import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// `fingerkey-ssh-agent`, which the user's systemd starts when a client connects to its socket.
@EventLoop
enum SSHAgentProgram {
  static func run(arguments: [String]) async -> Int32 {
    let unsetsEnvironment: CInt = 1
    guard arguments.isEmpty, sd_listen_fds(unsetsEnvironment) == 1 else {
      let failure = CommandFailure(Refusal(.invalid, SSHAgentMessage.notStartedBySystemd))
      Console(isJSON: false).report(failure)
      return failure.exitCode
    }
    let server = AgentServer(listener: AgentSocket(taking: SD_LISTEN_FDS_START))
    let work = EventLoop.start { await server.run() }
    // A signal ends each prompt in order, so that no terminal is left without echo.
    _ = Interruption { work.cancel() }
    await work.value
    return 0
  }
}
