import FingerKeySystem

/// The programs that other software starts. Each is a link to `fingerkey`, and the raw value is its name.
@EventLoop
enum HelperProgram: String {
  case gitCredential = "git-credential-fingerkey"
  case pinentry = "pinentry-fingerkey"
  case sshAgent = "fingerkey-ssh-agent"
  case sshKeygen = "ssh-keygen-fingerkey"

  init?(startedAs path: String) {
    self.init(rawValue: String(path.split(separator: "/").last ?? ""))
  }

  /// Returns the exit code.
  func run(arguments: [String]) async -> Int32 {
    switch self {
    case .gitCredential: await GitCredentialProgram.run(arguments: arguments)
    case .pinentry: await PinentryProgram.run(arguments: arguments)
    case .sshAgent: await SSHAgentProgram.run(arguments: arguments)
    case .sshKeygen: await SSHKeygenProgram.run(arguments: arguments)
    }
  }
}
