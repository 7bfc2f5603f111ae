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
    return changes.filter { $0.before != $0.after }
  }
}
