import FingerKeyCore
import FingerKeySystem
import Glibc

/// A process as `/proc` shows it. Once it has ended nothing can be read, even if another process gets its id.
final class ClientProcess: Sendable {
  private static let ancestorLimit: Int = 32
  private static let listSizeLimit: Int = 1024 * 1024

  let pid: pid_t
  let folder: File

  init?(pid: pid_t) {
    guard let folder = try? File("/proc/\(pid)", flags: O_DIRECTORY) else { return nil }
    self.pid = pid
    self.folder = folder
  }

  var status: ProcessStat? {
    File.text(at: "stat", in: folder.descriptor).flatMap(ProcessStat.init(line:))
  }

  var controlGroups: String? {
    File.text(at: "cgroup", in: folder.descriptor)
  }

  var isSSH: Bool {
    // The executable of root's process cannot be read, but its name can.
    if File.text(at: "comm", in: folder.descriptor) == "ssh" { return true }
    let name = File.destination(ofLink: "exe", in: folder.descriptor)?.split(separator: "/").last
    // The kernel adds these words once an upgrade has replaced the file.
    return name == "ssh" || name == "ssh (deleted)"
  }

  /// The kernel cuts a process's name after these 15 bytes, so it is the same for https.
  var isGitTransport: Bool {
    File.text(at: "comm", in: folder.descriptor) == "git-remote-http"
  }

  /// The parent, its parent and so on.
  var ancestors: some Sequence<ClientProcess> {
    let chain = sequence(first: self) { process in
      process.status.flatMap { ClientProcess(pid: $0.parent) }
    }
    return chain.dropFirst().prefix(Self.ancestorLimit)
  }

  /// The command line, without the program's name.
  var arguments: [String] {
    guard let list = readList("cmdline") else { return [] }
    return Array(Self.entries(of: list).dropFirst())
  }

  // MARK: The environment that the process started with

  /// Lines of the form `NAME=value`.
  var environment: [String] {
    usableEnvironment.map { Self.entries(of: $0) } ?? []
  }

  /// An empty variable counts as not set. No other variable is copied, because some may be secret.
  func variable(_ name: String) -> String? {
    guard let environment = usableEnvironment else { return nil }
    let start = name + "="
    guard let entry = Self.entries(of: environment, startingWith: start).first else { return nil }
    let value = String(decoding: entry.utf8.dropFirst(start.utf8.count), as: UTF8.self)
    return value.isEmpty ? nil : value
  }

  /// A process in a sandbox or a container must not choose which program or socket the agent uses outside it.
  private var usableEnvironment: Secret? {
    guard let mounts = File.destination(ofLink: "ns/mnt", in: folder.descriptor) else { return nil }
    guard mounts == File.destination(ofLink: "/proc/self/ns/mnt") else { return nil }
    return readList("environ")
  }

  private func readList(_ name: String) -> Secret? {
    try? File(name, in: folder.descriptor).read(limit: Self.listSizeLimit)
  }

  private static func entries(of list: Secret, startingWith start: String = "") -> [String] {
    list.withBytes { bytes in
      let wanted = bytes.split(separator: 0).filter { $0.starts(with: start.utf8) }
      return wanted.map { String(decoding: $0, as: UTF8.self) }
    }
  }
}
