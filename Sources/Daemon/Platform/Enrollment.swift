import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// A user's prints as fprintd has stored them, in files named `ROOT/USER/DRIVER/DEVICE/FINGER`.
///
/// fprintd itself lists only the names of fingers, so a replaced print can be noticed only here.
package struct Enrollment: Sendable {
  package struct Print: Sendable {
    package let finger: Finger
    /// The path below the user's directory.
    package let path: String
    /// When the file was written, in seconds since 1970.
    package let date: Int
    package let contents: Secret

    /// The name of the libfprint driver that made the print.
    package var driver: String {
      String(path.split(separator: "/").first ?? "")
    }
  }

  /// Why the prints cannot be checked.
  package struct Fault: Error, Sendable {
    package let cause: Message
  }

  private struct PrintDirectory {
    /// The path below the user's directory.
    let path: String
    let modified: timespec
  }

  /// A reader's template has a few kilobytes, but some vendors' drivers store whole images.
  private static let largestPrintInMiB: Int = 16
  private static let largestPrint: Int = largestPrintInMiB << 20
  /// The user's directory has depth 0, a driver's 1, a device's 2 and a print 3.
  private static let printDepth: Int = 3
  private static let rootUID: uid_t = 0

  package private(set) var prints: [Print] = []
  /// A finger that was added and removed again shows only in the times of these directories.
  private var directories: [PrintDirectory] = []
  private let userDirectory: String

  /// Reads a user's prints. A user without a directory has no prints.
  ///
  /// - Parameters:
  ///   - account: The user.
  ///   - root: The path of fprintd's print store.
  /// - Throws: A fault if anything is unreadable, a link, not owned by root, or too large.
  package init(of account: Account, in root: String) throws(Fault) {
    userDirectory = "\(root)/\(account.name)"
    let store = try Self.open(
      root,
      in: AT_FDCWD,
      flags: O_DIRECTORY,
      shownAs: root
    )
    if Self.isMissing(account.name, in: store) { return }
    try addTree(named: account.name, in: store, path: "", depth: 0)
  }

  // MARK: The input of the digest

  /// The data from which the enrollment digest is calculated.
  package var parts: [Secret] {
    parts(keepingNanoseconds: true)
  }

  /// What `parts` would be after a restore from a backup that keeps only whole seconds.
  package var partsAfterRestore: [Secret] {
    parts(keepingNanoseconds: false)
  }

  /// Whether the directories' times look as they do after such a restore.
  package var hasOnlyWholeSeconds: Bool {
    if directories.isEmpty { return false }
    return directories.allSatisfy { $0.modified.tv_nsec == 0 }
  }

  /// Stored digests depend on this exact format. A change would revoke every credential.
  private func parts(keepingNanoseconds: Bool) -> [Secret] {
    var parts: [Secret] = []
    for directory in directories {
      let seconds = directory.modified.tv_sec
      let nanoseconds = keepingNanoseconds ? directory.modified.tv_nsec : 0
      parts.append(Secret("directory \(seconds).\(nanoseconds) \(directory.path)"))
    }
    for print in prints {
      parts.append(Secret("print " + print.path))
      parts.append(print.contents)
    }
    return parts
  }

  // MARK: Reading the store

  /// Adds a print, or a directory with everything below it.
  private mutating func addTree(
    named name: String,
    in parent: borrowing File,
    path: String,
    depth: Int
  ) throws(Fault) {
    let fullPath = userDirectory + path
    let file = try Self.open(
      name,
      in: parent.descriptor,
      flags: O_NOFOLLOW,
      shownAs: fullPath
    )

    let children: [String]
    do {
      children = try add(file, named: name, path: path, depth: depth)
    } catch {
      throw Self.fault(for: error, at: fullPath)
    }

    for child in children {
      try addTree(
        named: child,
        in: file,
        path: path + "/" + child,
        depth: depth + 1
      )
    }
  }

  /// Adds one print or directory, and returns the names in it that must be read too.
  private mutating func add(
    _ file: borrowing File,
    named name: String,
    path: String,
    depth: Int
  ) throws(Errno) -> [String] {
    let status = try file.status()
    // Any other owner could change the prints.
    guard status.st_uid == Self.rootUID else { throw Errno(EPERM) }

    if depth == Self.printDepth, let finger = Self.finger(named: name) {
      let print = Print(
        finger: finger,
        path: path,
        date: status.st_mtim.tv_sec,
        contents: try file.read(limit: Self.largestPrint)
      )
      prints.append(print)
      return []
    }

    let isDirectory = status.st_mode & S_IFMT == S_IFDIR
    guard isDirectory else { return [] }
    directories.append(PrintDirectory(path: path, modified: status.st_mtim))

    let children = try file.entries()
    if depth + 1 < Self.printDepth { return children }
    // A device's directory also holds fprintd's temporary files, which fprintd never loads.
    return children.filter { Self.finger(named: $0) != nil }
  }

  private static func isMissing(
    _ name: String,
    in directory: borrowing File
  ) -> Bool {
    var status = stat()
    let result = fstatat(directory.descriptor, name, &status, AT_SYMLINK_NOFOLLOW)
    if result == 0 { return false }
    return errno == ENOENT
  }

  private static func open(
    _ name: String,
    in directory: CInt,
    flags: CInt,
    shownAs path: String
  ) throws(Fault) -> File {
    do {
      return try File(name, in: directory, flags: flags)
    } catch {
      throw fault(for: error, at: path)
    }
  }

  private static func fault(for error: Errno, at path: String) -> Fault {
    let cause: Message
    switch error.code {
    case EPERM:
      cause = StateMessage.printStoreNotOwnedByRoot(path: path)
    case ELOOP:
      cause = StateMessage.printStoreHasLink(path: path)
    case EFBIG:
      cause = StateMessage.printTooLarge(path: path, mebibytes: largestPrintInMiB)
    default:
      cause = StateMessage.printStoreUnreadable(path: path, error: error.description)
    }
    return Fault(cause: cause)
  }

  /// fprintd names a print's file after the finger's number, in hexadecimal.
  private static func finger(named name: String) -> Finger? {
    Finger.allCases.first { String($0.number, radix: 16) == name }
  }
}
