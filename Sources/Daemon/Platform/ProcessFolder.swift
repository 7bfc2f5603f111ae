import FingerKeyCore
import FingerKeySystem
import Glibc

/// One process's folder in `/proc`. It refers to the same process even if the id is used again.
struct ProcessFolder: ~Copyable {
  struct ProcessStatus {
    let parent: Int32
    /// The real, effective, saved and file-system uids.
    let userIDs: [UInt32]
  }

  /// The files in which the kernel's audit system records the login that a process descends from.
  enum AuditFile: String {
    case loginUID = "loginuid"
    case sessionID = "sessionid"
  }

  /// `status` lists the process's groups, and the kernel allows 65,536 of them.
  private static let statusLimit: Int = 1 << 20
  /// The kernel allows 6 MiB for the arguments and the environment together.
  private static let environmentLimit: Int = 8 << 20
  /// What an audit file holds for a process that descends from no login.
  private static let unsetAuditID: UInt32 = .max
  /// A zero byte ends each variable in `environ`.
  private static let variableEnd: UInt8 = 0

  private let directory: File

  init(pid: Int32) throws(Errno) {
    directory = try File("/proc/\(pid)", flags: O_DIRECTORY)
  }

  /// The path of the process's executable, if it can be read.
  var executablePath: String? {
    File.destination(ofLink: "exe", in: directory.descriptor)
  }

  /// Whether root owns the process's executable, as it does an installed program.
  var executableBelongsToRoot: Bool {
    var status = stat()
    guard fstatat(directory.descriptor, "exe", &status, 0) == 0 else { return false }
    return status.st_uid == 0
  }

  var controlGroups: String? {
    try? read("cgroup", limit: Self.statusLimit).revealText()
  }

  func place() throws(Errno) -> ProcessStat {
    let line = try read("stat", limit: Self.statusLimit).revealText()
    guard let stat = ProcessStat(line: line) else { throw Errno(EBADMSG) }
    return stat
  }

  /// Opens the directory that the process sees as `/`.
  func openRoot() throws(Errno) -> File {
    try File("root", in: directory.descriptor, flags: O_DIRECTORY)
  }

  /// Opens the directory that has a link for each open file.
  func openDescriptors() throws(Errno) -> File {
    try File("fd", in: directory.descriptor, flags: O_DIRECTORY)
  }

  func status() throws(Errno) -> ProcessStatus {
    let text = try read("status", limit: Self.statusLimit)

    let userIDs = Self.numbers(after: "Uid:", in: text)
    guard !userIDs.isEmpty else { throw Errno(EBADMSG) }

    let parents = Self.numbers(after: "PPid:", in: text)
    guard let parent = parents.first else { throw Errno(EBADMSG) }

    return ProcessStatus(parent: Int32(clamping: parent), userIDs: userIDs)
  }

  /// Reads an audit id. It is nil if it is not set, or if the kernel has no audit system.
  func auditID(_ file: AuditFile) throws(Errno) -> UInt32? {
    let name = file.rawValue
    if faccessat(directory.descriptor, name, F_OK, 0) != 0 {
      if errno == ENOENT { return nil }
    }

    guard let text = File.text(at: name, in: directory.descriptor) else { throw Errno(EBADMSG) }
    guard let id = UInt32(text) else { throw Errno(EBADMSG) }
    if id == Self.unsetAuditID { return nil }
    return id
  }

  /// Reads a variable of the environment that the process started with. An empty one gives nil.
  func variable(_ name: String) throws(Errno) -> String? {
    let prefix = Array("\(name)=".utf8)
    let environment = try read("environ", limit: Self.environmentLimit)
    return environment.withBytes { bytes in
      let entries = bytes.split(separator: Self.variableEnd)
      let entry = entries.first { $0.starts(with: prefix) }
      guard let entry else { return nil }

      let value = entry.dropFirst(prefix.count)
      if value.isEmpty { return nil }
      return String(decoding: value, as: UTF8.self)
    }
  }

  private func read(_ name: String, limit: Int) throws(Errno) -> Secret {
    let file = try File(name, in: directory.descriptor)
    return try file.read(limit: limit)
  }

  /// The numbers on the first line of `status` that starts with `label`.
  private static func numbers(
    after label: String,
    in status: Secret
  ) -> [UInt32] {
    status.withBytes { bytes in
      let lines = bytes.split(separator: UInt8(ascii: "\n"))
      let line = lines.first { $0.starts(with: label.utf8) }
      guard let line else { return [] }

      let fields = line.split(separator: UInt8(ascii: "\t"))
      return fields.compactMap { field in
        UInt32(String(decoding: field, as: UTF8.self))
      }
    }
  }
}
