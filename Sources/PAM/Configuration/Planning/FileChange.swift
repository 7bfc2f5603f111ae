/// One file, before and after a change.
package struct FileChange: Equatable, Sendable {
  package let path: String
  /// The old file. It is nil if the change creates the file.
  package let before: FileImage?
  /// The new file. It is nil if the change deletes the file.
  package let after: FileImage?

  package init(path: String, before: FileImage?, after: FileImage?) {
    self.path = path
    self.before = before
    self.after = after
  }

  /// The changes that turn `old` into `new`, in the order of their paths.
  static func all(from old: Files, to new: Files) -> [FileChange] {
    let paths = Set(old.keys).union(new.keys)
    let changes = paths.sorted().map { path in
      FileChange(path: path, before: old[path], after: new[path])
    }
    return changes.filter { !FileImage.isSameEntry($0.before, $0.after) }
  }

  /// The change that takes this one back.
  var reversed: FileChange {
    FileChange(path: path, before: after, after: before)
  }
}

extension FileImage {
  /// Whether both are the same in their folder. A link is compared only by its destination.
  static func isSameEntry(_ first: FileImage?, _ second: FileImage?) -> Bool {
    if let link = first?.link { return link == second?.link }
    return first == second
  }
}
