import FingerKeyCore
import FingerKeyMessages
import FingerKeySystem
import Glibc

/// A user's prints as fprintd has stored them: `ROOT/USER/DRIVER/DEVICE/FINGER`.
///
/// fprintd itself lists only names, so a swapped print shows only here.
package struct Enrollment: Sendable {
  package struct Print: Sendable {
    package let finger: Finger
    /// Below the user's directory.
    package let path: String
    /// When the file was written, in seconds since 1970.
    package let date: Int
    package let contents: Secret
  }

  /// Why the prints cannot be checked.
  package struct Fault: Error, Sendable {
    package let cause: Message
  }

  /// A reader's template has a few kilobytes. Some makers' drivers keep whole pictures.
  private static let largestPrint: Int = 16 << 20

  package private(set) var prints: [Print] = []
  /// Each directory with its modification time. A finger that was added and removed again shows only in these.
  private var directories: [(path: String, time: timespec)] = []
  private let folder: String

  /// Throws if anything cannot be read, is a link, is not root's or is oversized. A user with no directory has no prints.
  package init(of account: Account, in root: String) throws(Fault) {
    folder = "\(root)/\(account.name)"
    let store = try Self.open(root, in: AT_FDCWD, flags: O_DIRECTORY, shownAs: root)
    var status = stat()
    if fstatat(store.descriptor, account.name, &status, AT_SYMLINK_NOFOLLOW) != 0, errno == ENOENT { return }
    try read(account.name, in: store, path: "", depth: 0)
  }

  /// What the enrollment digest is taken over.
  package var parts: [Secret] { parts(keepingNanoseconds: true) }

  /// The same, as it would be after a restore from a backup that keeps only whole seconds.
  package var partsAfterRestore: [Secret] { parts(keepingNanoseconds: false) }

  package var hasOnlyWholeSeconds: Bool { !directories.isEmpty && directories.allSatisfy { $0.time.tv_nsec == 0 } }

  private func parts(keepingNanoseconds: Bool) -> [Secret] {
    let times = directories.map { path, time in
      Secret("directory \(time.tv_sec).\(keepingNanoseconds ? time.tv_nsec : 0) \(path)")
    }
    return times + prints.flatMap { [Secret("print " + $0.path), $0.contents] }
  }

  private mutating func read(_ name: String, in parent: borrowing File, path: String, depth: Int) throws(Fault) {
    let file = try Self.open(name, in: parent.descriptor, flags: O_NOFOLLOW, shownAs: folder + path)
    let entries: [String]
    do { entries = try record(file, named: name, path: path, depth: depth) } catch {
      throw Self.fault(error, at: folder + path)
    }
    for entry in entries { try read(entry, in: file, path: path + "/" + entry, depth: depth + 1) }
  }

  /// Records a print or a directory, and returns the entries below it that matter.
  private mutating func record(_ file: borrowing File, named name: String, path: String, depth: Int) throws(Errno)
    -> [String]
  {
    let status = try file.status()
    guard status.st_uid == 0 else { throw Errno(EPERM) }
    if depth == 3, let finger = Self.finger(named: name) {
      let contents = try file.read(limit: Self.largestPrint)
      prints.append(Print(finger: finger, path: path, date: status.st_mtim.tv_sec, contents: contents))
      return []
    }
    guard status.st_mode & S_IFMT == S_IFDIR else { return [] }
    directories.append((path, status.st_mtim))
    // Beside the prints lie fprintd's temporary files, which it never loads.
    return try file.entries().filter { depth < 2 || Self.finger(named: $0) != nil }
  }

  private static func open(_ name: String, in directory: CInt, flags: CInt, shownAs path: String) throws(Fault) -> File
  {
    do { return try File(name, in: directory, flags: flags) } catch { throw fault(error, at: path) }
  }

  private static func fault(_ error: Errno, at path: String) -> Fault {
    switch error.code {
    case EPERM: Fault(cause: StateMessage.printStoreNotOwnedByRoot(path: path))
    case ELOOP: Fault(cause: StateMessage.printStoreHasLink(path: path))
    case EFBIG: Fault(cause: StateMessage.printTooLarge(path: path, mebibytes: largestPrint >> 20))
    default: Fault(cause: StateMessage.printStoreUnreadable(path: path, error: error.description))
    }
  }

  private static func finger(named name: String) -> Finger? {
    Finger.allCases.first { String($0.number, radix: 16) == name }
  }
}
