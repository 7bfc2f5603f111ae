import FingerKeySystem
import Glibc

/// The running `ssh` processes that have bound a connection for a login.
///
/// Each is an empty file, because an SSH session lasts longer than an idle agent.
enum SeenLogins {
  /// Returns whether this is known to be the first login of the process.
  static func recordFirstLogin(of client: ClientProcess) -> Bool {
    // With `-f` or ControlPersist, ssh forks after its login.
    guard let status = client.status, !status.isFork else { return false }
    guard let name = fileName(for: client) else { return false }
    guard let runtimeFolder = environmentVariable("XDG_RUNTIME_DIR") else { return false }
    let path = runtimeFolder + "/fingerkey/ssh-logins"
    mkdir(path, S_IRWXU)
    do {
      let folder = try File(path, flags: O_DIRECTORY)
      for entry in try folder.entries() where !namesRunningProcess(entry) {
        unlinkat(folder.descriptor, entry, 0)
      }
      _ = try File(name, in: folder.descriptor, flags: O_CREAT | O_EXCL)
      return true
    } catch {
      return false
    }
  }

  private static func fileName(for process: ClientProcess) -> String? {
    process.status.map { "\(process.pid)-\($0.startTime)" }
  }

  private static func namesRunningProcess(_ name: String) -> Bool {
    guard let pid = pid_t(name.prefix(while: \.isNumber)), let process = ClientProcess(pid: pid) else { return false }
    return fileName(for: process) == name
  }
}
