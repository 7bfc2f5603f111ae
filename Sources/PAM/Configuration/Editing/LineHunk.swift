/// One place at which two versions of a file differ.
struct LineHunk {
  /// The indices of the lines that only the old version has.
  var removed: Range<Int>
  /// The indices of the lines that only the new version has.
  var added: Range<Int>

  static func all(from old: [FileLine], to new: [FileLine]) -> [LineHunk] {
    let sharedLines = newIndices(ofLines: old, in: new).sorted { $0.key < $1.key }
    let ends = (key: old.count, value: new.count)

    var hunks: [LineHunk] = []
    var oldStart = 0
    var newStart = 0
    for (oldIndex, newIndex) in sharedLines + [ends] {
      if oldIndex > oldStart || newIndex > newStart {
        hunks.append(LineHunk(removed: oldStart..<oldIndex, added: newStart..<newIndex))
      }
      oldStart = oldIndex + 1
      newStart = newIndex + 1
    }
    return hunks
  }

  /// Maps the index of each old line that the new version still has to its index there.
  static func newIndices(ofLines old: [FileLine], in new: [FileLine]) -> [Int: Int] {
    var removed: Set<Int> = []
    var added: Set<Int> = []
    for edit in new.difference(from: old) {
      switch edit {
      case .remove(let index, _, _): removed.insert(index)
      case .insert(let index, _, _): added.insert(index)
      }
    }
    let oldIndices = old.indices.filter { !removed.contains($0) }
    let newIndices = new.indices.filter { !added.contains($0) }
    return Dictionary(uniqueKeysWithValues: zip(oldIndices, newIndices))
  }
}
