import FingerKeyCore
import FingerKeySystem
import Glibc

/// One process's folder in `/proc`. It stays that process's, even if its id is used again.
struct ProcessFolder: ~Copyable {
  /// `status` lists the process's groups, and the kernel allows 65,536 of them.
  private static let statusLimit: Int = 1 << 20
  /// The kernel allows 6 MiB for the arguments and the environment together.
  private static let environmentLimit: Int = 8 << 20

  let directory: File

  init(pid: Int32) throws(Errno) { directory = try File("/proc/\(pid)", flags: O_DIRECTORY) }

  /// `userIDs` are the real, effective, saved and file-system uids.
  func status() throws(Errno) -> (parent: Int32, userIDs: [UInt32]) {
    let text = try File("status", in: directory.descriptor).read(limit: Self.statusLimit)
    let userIDs = Self.numbers(after: "Uid:", in: text)
    guard let parent = Self.numbers(after: "PPid:", in: text).first, !userIDs.isEmpty else { throw Errno(EBADMSG) }
    return (Int32(clamping: parent), userIDs)
  }

  /// Nil if it is not set, or the kernel keeps none.
  func auditID(_ name: String) throws(Errno) -> UInt32? {
    if faccessat(directory.descriptor, name, F_OK, 0) != 0, errno == ENOENT { return nil }
    guard let id = File.text(at: name, in: directory.descriptor).flatMap({ UInt32($0) }) else { throw Errno(EBADMSG) }
    return id == .max ? nil : id
  }

  /// A variable of the environment that the process started with. Nil if it is not set, or is empty.
  func variable(_ name: String) throws(Errno) -> String? {
    let prefix = Array("\(name)=".utf8)
    let environment = try File("environ", in: directory.descriptor).read(limit: Self.environmentLimit)
    return environment.withBytes { bytes in
      let value = bytes.split(separator: 0).first { $0.starts(with: prefix) }?.dropFirst(prefix.count)
      guard let value, !value.isEmpty else { return nil }
      return String(decoding: value, as: UTF8.self)
    }
  }

  private static func numbers(after label: String, in status: Secret) -> [UInt32] {
    status.withBytes { bytes in
      let line = bytes.split(separator: UInt8(ascii: "\n")).first { $0.starts(with: label.utf8) }
      let fields = line?.split(separator: UInt8(ascii: "\t")) ?? []
      return fields.compactMap { UInt32(String(decoding: $0, as: UTF8.self)) }
    }
  }
}
