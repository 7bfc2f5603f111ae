import FingerKeyCore
import FingerKeyMessages

/// One file, before and after. Nil means that there is no such file.
package struct Change: Equatable, Sendable {
  package let path: String
  package let before: FileImage?
  package let after: FileImage?

  package init(path: String, before: FileImage?, after: FileImage?) {
    (self.path, self.before, self.after) = (path, before, after)
  }

  /// What turns `old` into `new`, in the order of their paths.
  static func all(from old: Files, to new: Files) -> [Change] {
    Set(old.keys).union(new.keys).sorted().filter { old[$0] != new[$0] }.map {
      Change(path: $0, before: old[$0], after: new[$0])
    }
  }

  /// The lines that go, marked `-`, and those that come, marked `+`, in the order of the file and safe to print.
  static func differingLines(from old: [UInt8], to new: [UInt8]) -> [String] {
    let (old, new) = (old.lines, new.lines)
    var (gone, come) = (Set<Int>(), Set<Int>())
    for step in new.difference(from: old) {
      switch step {
      case .remove(let offset, _, _): gone.insert(offset)
      case .insert(let offset, _, _): come.insert(offset)
      }
    }
    func shown(_ line: ArraySlice<UInt8>) -> String {
      String(decoding: line, as: UTF8.self).split(whereSeparator: \.isWhitespace).joined(separator: " ").printable
    }
    var (marked, left, right) = ([String](), 0, 0)
    while left < old.count || right < new.count {
      if gone.contains(left) {
        marked.append("- " + shown(old[left]))
        left += 1
      } else if come.contains(right) {
        marked.append("+ " + shown(new[right]))
        right += 1
      } else {
        (left, right) = (left + 1, right + 1)
      }
    }
    return marked
  }
}
