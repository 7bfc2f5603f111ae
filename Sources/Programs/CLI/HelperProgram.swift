import FingerKeySystem

/// The programs that other software starts. Each is a link to `fingerkey`, and the raw value is its name.
@EventLoop
enum HelperProgram: String {
  case gitCredential = "git-credential-fingerkey"
  case pinentry = "pinentry-fingerkey"
  case sshAgent = "fingerkey-ssh-agent"
  case sshKeygen = "ssh-keygen-fingerkey"

  init?(startedAs path: String) {
    let name = String(path.split(separator: "/").last ?? "")
    // gpg-agent uses this name where /usr/bin/pinentry is a link to ours.
    self.init(rawValue: name == "pinentry" ? Self.pinentry.rawValue : name)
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
