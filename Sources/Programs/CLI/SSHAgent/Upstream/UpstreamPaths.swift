import FingerKeySystem
import Glibc

/// The sockets at which the user's other agent may listen.
struct UpstreamPaths {
  /// The sockets of gcr, gnome-keyring and OpenSSH's user unit.
  private static let usualSockets: [String] = ["gcr/ssh", "keyring/ssh", "openssh_agent"]

  let client: ClientProcess

  /// The sockets that exist, best first. Each is listed once, and our own is left out, under whatever name.
  var all: [String] {
    var candidates = [client.variable(AgentLocations.upstreamVariable), configuredPath]
    candidates.append(client.variable(AgentLocations.socketVariable))
    candidates += client.ancestors.map { $0.variable(AgentLocations.socketVariable) }
    candidates.append(environmentVariable(AgentLocations.socketVariable))
    candidates += Self.usualSockets.map(Self.inRuntimeFolder)

    var seen = [Self.inRuntimeFolder(AgentLocations.socket).flatMap(FileID.init)]
    var paths: [String] = []
    for case let path? in candidates where path.hasPrefix("/") {
      guard let id = FileID(path: path), !seen.contains(id) else { continue }
      seen.append(id)
      paths.append(path)
    }
    return paths
  }

  /// The user's earlier `IdentityAgent`, which `fingerkey ssh setup` has saved.
  private var configuredPath: String? {
    let defaultFolder = environmentVariable("HOME").map { $0 + "/.config" }
    let folder = client.variable("XDG_CONFIG_HOME") ?? environmentVariable("XDG_CONFIG_HOME") ?? defaultFolder
    return folder.flatMap { File.text(at: $0 + "/fingerkey/ssh-upstream") }
  }

  private static func inRuntimeFolder(_ name: String) -> String? {
    environmentVariable("XDG_RUNTIME_DIR").map { "\($0)/\(name)" }
  }
}

/// What tells a file from every other one.
private struct FileID: Equatable {
  let device: dev_t
  let inode: ino_t

  init?(path: String) {
    var status = stat()
    guard stat(path, &status) == 0 else { return nil }
    device = status.st_dev
    inode = status.st_ino
  }
}
