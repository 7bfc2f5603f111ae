import FingerKeySystem
import Glibc

/// The user's files that `ssh setup` writes or edits.
struct SSHSetupPaths {
  static var runtimeFolder: String { "/run/user/\(getuid())" }
  /// The socket unit has the same path.
  static var agentSocket: String { runtimeFolder + "/" + AgentLocations.socket }

  /// ssh takes the home from the account database, and git from the environment.
  let accountHome: String
  private let home: String

  init(accountHome: String) {
    self.accountHome = accountHome
    home = environmentVariable("HOME") ?? accountHome
  }

  var sshConfig: String { accountHome + "/.ssh/config" }
  /// It holds the part of ssh's configuration that is ours, and the public keys.
  var ownSSHFolder: String { accountHome + "/.ssh/fingerkey" }
  var ownSSHConfig: String { ownSSHFolder + "/config" }

  func publicKey(named name: String) -> String {
    "\(ownSSHFolder)/\(name).pub"
  }

  var configHome: String { environmentVariable("XDG_CONFIG_HOME") ?? home + "/.config" }
  var ownConfigFolder: String { configHome + "/fingerkey" }
  /// It names the agent that the user's own `IdentityAgent` has named.
  var upstreamAgent: String { ownConfigFolder + "/ssh-upstream" }
  var ownGitConfig: String { ownConfigFolder + "/gitconfig" }
  var allowedSigners: String { ownConfigFolder + "/allowed_signers" }

  /// The files that git reads for the user, in the order in which it does.
  var gitConfigs: [String] {
    if let chosen = environmentVariable("GIT_CONFIG_GLOBAL") { return [chosen] }
    return [configHome + "/git/config", home + "/.gitconfig"]
  }

  /// The file that `git config --global` writes.
  var gitConfig: String {
    gitConfigs.last { File.exists(at: $0) } ?? gitConfigs[gitConfigs.count - 1]
  }
}
