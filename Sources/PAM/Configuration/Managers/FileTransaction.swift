import FingerKeyMessages
import FingerKeySystem
import Glibc

/// Makes all of a list of changes, or none of them.
///
/// Everything that needs space on the disk happens first, under other names. After that, files are only renamed or
/// deleted. So each real file is complete at every moment, even after a power cut. The `fingerkey` command blocks
/// signals until `apply` returns, and runs one transaction at a time.
package enum FileTransaction {
  // pam-auth-update ignores names that end in a tilde.
  fileprivate static let newCopySuffix: String = ".fingerkey-new~"
  fileprivate static let oldCopySuffix: String = ".fingerkey-old~"

  package static func apply(_ changes: [FileChange]) throws(SetupError) {
    defer { removeTemporaryFiles(of: changes) }

    for change in changes {
      try prepare(change)
    }

    var applied: [FileChange] = []
    do throws(SetupError) {
      for change in changes {
        try commit(change)
        applied.append(change)
        syncFolder(of: change.path)
        try verify(change)
      }
    } catch {
      let remaining = rollBack(applied)
      if remaining.isEmpty { throw error }
      guard case .failed(let cause) = error else { throw error }
      throw .notRolledBack(cause, paths: remaining.map(\.path))
    }
  }

  /// Removes the temporary files that a killed run has left in a folder.
  static func removeLeftovers(in folder: String) {
    for path in Disk.paths(in: folder) where path.hasSuffix(newCopySuffix) || path.hasSuffix(oldCopySuffix) {
      unlink(path)
    }
  }

  /// Keeps the old file and writes the new file, both under temporary names.
  private static func prepare(_ change: FileChange) throws(SetupError) {
    guard try isOnDisk(change.before, at: change.path) else {
      throw .changedMeanwhile(path: change.path)
    }
    // Only the service's state folder can be missing, and it is for root alone.
    mkdir(change.path.folder, 0o700)

    if change.before != nil {
      let result = link(change.path, change.oldCopyPath)
      try Disk.check(result, path: change.path, failure: SetupMessage.cannotKeepCopy)
    }
    if let file = change.after {
      try Disk.create(file, at: change.newCopyPath)
    }
  }

  /// Replaces or deletes the real file.
  private static func commit(_ change: FileChange) throws(SetupError) {
    let result: Int32
    if change.after == nil {
      result = unlink(change.path)
    } else {
      result = rename(change.newCopyPath, change.path)
    }
    try Disk.check(result, path: change.path, failure: SetupMessage.cannotReplace)
  }

  private static func verify(_ change: FileChange) throws(SetupError) {
    guard try isOnDisk(change.after, at: change.path) else {
      throw .failed(SetupMessage.readsBackDifferently(path: change.path))
    }
  }

  /// Reverts changes, the latest first.
  ///
  /// It stops at a file that cannot be put back. A later undo of that file needs the record, which was written first
  /// and so must stay.
  ///
  /// - Returns: The changes that are still applied.
  private static func rollBack(_ applied: [FileChange]) -> [FileChange] {
    var remaining = applied
    while let change = remaining.last {
      guard revert(change) else { break }
      remaining.removeLast()
    }
    return remaining
  }

  private static func revert(_ change: FileChange) -> Bool {
    if change.before == nil {
      return unlink(change.path) == 0
    }
    return rename(change.oldCopyPath, change.path) == 0
  }

  /// A link is compared only by its destination, because the file there may be changing too.
  private static func isOnDisk(_ file: FileImage?, at path: String) throws(SetupError) -> Bool {
    if let link = file?.link {
      return File.destination(ofLink: path) == link
    }
    return try Disk.read(path) == file
  }

  private static func removeTemporaryFiles(of changes: [FileChange]) {
    for change in changes {
      unlink(change.newCopyPath)
      unlink(change.oldCopyPath)
    }
  }

  private static func syncFolder(of path: String) {
    let descriptor = open(path.folder, O_RDONLY | O_CLOEXEC)
    fsync(descriptor)
    close(descriptor)
  }
}

extension FileChange {
  fileprivate var newCopyPath: String {
    path + FileTransaction.newCopySuffix
  }

  fileprivate var oldCopyPath: String {
    path + FileTransaction.oldCopySuffix
  }
}
