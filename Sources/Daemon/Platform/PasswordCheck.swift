import FingerKeyCore
import FingerKeySystem
import Glibc

/// Checks an account password with the system's password modules. See `PasswordStack`.
///
/// The check runs in a child process, so that PAM's modules never share memory with the keys and
/// cannot block the service. This file starts the child, which runs `PasswordCheck+Child.swift`.
package enum PasswordCheck {
  /// The argument with which the service starts its own program as the child.
  package static let command: String = "check-password"

  private static let ownProgram: String = "/proc/self/exe"
  private static let programName: String = "fingerkeyd"

  /// Runs the child and blocks until it has ended, which it does within ten seconds.
  static func run(
    _ password: Secret,
    for account: Account
  ) -> PasswordCheckResult {
    // The password goes through a socket, because other users can read a command line.
    var sockets: [CInt] = [-1, -1]
    let socketType = CInt(SOCK_SEQPACKET.rawValue | SOCK_CLOEXEC.rawValue)
    guard socketpair(AF_UNIX, socketType, 0, &sockets) == 0 else { return .failed }
    let childSocket = sockets[0]
    let ownSocket = sockets[1]
    defer {
      close(childSocket)
      close(ownSocket)
    }

    let sentCount = password.withBytes { bytes in
      send(ownSocket, bytes.baseAddress, bytes.count, CInt(MSG_NOSIGNAL))
    }
    guard sentCount == password.count else { return .failed }

    let child = try? ChildProcess(
      path: ownProgram,
      arguments: [programName, command, account.name],
      environment: [],
      descriptors: [STDIN_FILENO: childSocket],
      signals: .inherited
    )
    guard let child else { return .failed }

    switch child.wait() {
    case .exited(let status):
      return PasswordCheckResult(rawValue: status) ?? .failed
    case .killed, nil:
      return .failed
    }
  }
}
