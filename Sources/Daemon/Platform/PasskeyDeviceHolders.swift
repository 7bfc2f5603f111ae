internal import CFingerKeyProcess
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeySystem
import Glibc

/// Finds the processes that have the passkey device open. The kernel does not say which of them has written to it.
enum PasskeyDeviceHolders {
  /// A file under any of its names. A process with its own mounts can give the device another name.
  private struct FileIdentity: Hashable {
    let deviceMajor: UInt32
    let deviceMinor: UInt32
    let inode: UInt64

    init?(_ path: String, in directory: CInt = AT_FDCWD) {
      var status = statx()
      guard fingerkey_statx_cached(directory, path, &status) == 0 else { return nil }
      deviceMajor = status.stx_dev_major
      deviceMinor = status.stx_dev_minor
      inode = status.stx_ino
    }
  }

  private static let hidrawClassPath: String = "/sys/class/hidraw"
  private static let timeLimit: Duration = .seconds(5)

  /// Looks at every open file of the user and of root, who alone can open the device. It blocks.
  ///
  /// - Returns: The holders, or none if the search takes too long.
  static func find(of user: UInt32) -> [Caller] {
    let nodes = deviceNodes()
    if nodes.isEmpty { return [] }
    let deadline = timeSinceBoot() + timeLimit
    let names = (try? File("/proc", flags: O_DIRECTORY).entries()) ?? []

    var holders: [Caller] = []
    for pid in names.compactMap({ Int32($0) }).sorted() {
      guard timeSinceBoot() < deadline else { return [] }
      guard let holder = holder(pid: pid, of: nodes, among: [user, 0]) else { continue }
      holders.append(holder)
    }
    return holders
  }

  private static func deviceNodes() -> Set<FileIdentity> {
    let names = (try? File(hidrawClassPath, flags: O_DIRECTORY).entries()) ?? []
    let ownNames = names.filter { name in
      let properties = File.text(at: "\(hidrawClassPath)/\(name)/device/uevent") ?? ""
      return properties.split(separator: "\n").contains("HID_PHYS=\(PasskeyUnit.devicePath)")
    }
    return Set(ownNames.compactMap { FileIdentity("/dev/" + $0) })
  }

  /// Returns nil if the process has none of the nodes open, or has exited.
  private static func holder(pid: Int32, of nodes: Set<FileIdentity>, among users: [UInt32]) -> Caller? {
    guard let process = try? ProcessFolder(pid: pid) else { return nil }
    guard let realUID = try? process.status().userIDs.first, users.contains(realUID) else { return nil }
    guard let descriptors = try? process.openDescriptors() else { return nil }
    let directory = descriptors.descriptor
    let numbers = (try? descriptors.entries()) ?? []
    let openFiles = numbers.lazy.compactMap { FileIdentity($0, in: directory) }
    let holdsDevice = openFiles.contains(where: nodes.contains)
    // The directory must stay open until here.
    _ = consume descriptors
    guard holdsDevice else { return nil }

    // A holder that cannot be named still counts.
    let unnamed = Caller(uid: realUID, pid: pid, program: DaemonMessage.unknownProgram.text, sandbox: nil)
    return Caller(uid: realUID, pid: pid) ?? unnamed
  }
}
