import FingerKeyAgentProtocol
import FingerKeyCore
import FingerKeySystem

/// Finds the name of a host for a prompt. The names in `known_hosts` may be hashed, so they can only be guessed.
@EventLoop
enum KnownHosts {
  private static let timeout: Duration = .seconds(2)
  private static let outputLimit: Int = 64 * 1024

  /// A word of a command line that `known_hosts` has as a name for this key.
  static func name(for hostKey: [UInt8], among arguments: [String]) async -> String? {
    guard let program = WatchedChild.path(of: "ssh-keygen") else { return nil }
    let userFile = environmentVariable("HOME").map { $0 + "/.ssh/known_hosts" }
    let files = [userFile, "/etc/ssh/ssh_known_hosts"].compactMap(\.self).filter(File.exists)
    let deadline = timeSinceBoot() + timeout

    for guess in HostNameGuess.all(in: arguments) {
      for file in files {
        guard timeSinceBoot() < deadline, !Task.isCancelled else { return nil }
        let search = ProgramOutput(path: program, arguments: ["-F", guess.knownHostsName, "-f", file], environment: [])
        guard let lines = await search.read(upTo: .end, limit: outputLimit, until: deadline) else { continue }
        if KeyFiles.knownHosts(lines.revealText(), confirm: hostKey) { return guess.name }
      }
    }
    return nil
  }
}
