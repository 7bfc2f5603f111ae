import FingerKeyCore
import FingerKeySystem
import Glibc

/// Makes all of a list of changes, or none.
///
/// Everything that needs room on the disk happens first, under other names. Only renames touch the real files, so each
/// is whole at every moment, even through a power cut. The `fingerkey` command holds signals back until this returns,
/// and runs one at a time.
package enum Transaction {
  package static func apply(_ changes: [Change]) throws(SetupError) {
    defer { removeSpares(of: changes) }
    removeSpares(of: changes)
    for change in changes { try prepare(change) }
    var made: [Change] = []
    do throws(SetupError) {
      for change in changes {
        let result = change.after == nil ? unlink(change.path) : rename(change.newPath, change.path)
        try Disk.check(result, "replace", change.path)
        made.append(change)
        syncFolder(of: change.path)
        guard try change.isOnDisk(change.after) else { throw .failed("\(change.path) does not read back as written") }
      }
    } catch {
      // It stops at a file that will not go back, since undoing that one needs the record, which was written first.
      while let last = made.last, (last.before == nil ? unlink(last.path) : rename(last.oldPath, last.path)) == 0 {
        made.removeLast()
      }
      guard !made.isEmpty, case .failed(let why) = error else { throw error }
      throw .notRolledBack(why, paths: made.map(\.path))
    }
  }

  private static func prepare(_ change: Change) throws(SetupError) {
    guard try change.isOnDisk(change.before) else { throw .changedMeanwhile(path: change.path) }
    // Only the service's state folder can be missing, and it is for root alone.
    mkdir(change.path.folder, 0o700)
    if change.before != nil { try Disk.check(link(change.path, change.oldPath), "keep a copy of", change.path) }
    if let file = change.after { try Disk.create(file, at: change.newPath) }
  }

  private static func removeSpares(of changes: [Change]) {
    for path in changes.flatMap({ [$0.newPath, $0.oldPath] }) { unlink(path) }
  }

  private static func syncFolder(of path: String) {
    let descriptor = open(path.folder, O_RDONLY | O_CLOEXEC)
    fsync(descriptor)
    close(descriptor)
  }
}

extension Change {
  // pam-auth-update passes over names that end in a tilde.
  fileprivate var newPath: String { path + ".fingerkey-new~" }
  fileprivate var oldPath: String { path + ".fingerkey-old~" }

  /// A link is judged by where it points: the file there may be changing too.
  fileprivate func isOnDisk(_ file: FileImage?) throws(SetupError) -> Bool {
    if let link = file?.link { return File.destination(ofLink: path) == link }
    return try Disk.read(path) == file
  }
}
