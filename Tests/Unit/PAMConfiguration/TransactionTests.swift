import Glibc
import Testing

@testable import FingerKeyPAMConfiguration

final class TransactionTests {
  let folder: String
  let old = FileImage(content: [1], mode: 0o640)
  let new = FileImage(content: [2], mode: 0o600)

  init() throws {
    var template = Array("/tmp/fingerkey-test.XXXXXX".utf8CString)
    folder = try #require(
      template.withUnsafeMutableBufferPointer { mkdtemp($0.baseAddress!).map { String(cString: $0) } })
    try Disk.create(old, at: folder + "/a")
    try Disk.create(old, at: folder + "/b")
  }

  deinit {
    for name in Disk.names(in: folder) { remove("\(folder)/\(name)") }
    rmdir(folder)
  }

  var changes: [Change] {
    [
      Change(path: folder + "/a", before: old, after: new), Change(path: folder + "/b", before: old, after: nil),
      Change(path: folder + "/c", before: nil, after: FileImage(content: new.content, mode: new.mode, link: "a")),
    ]
  }

  func contents() throws -> [String: FileImage] {
    try Disk.names(in: folder).reduce(into: [:]) { $0[$1] = try Disk.read("\(folder)/\($1)") }
  }

  @Test func filesAreReplacedRemovedAndLinkedWithNothingLeftOver() throws {
    try Transaction.apply(changes)
    #expect(try contents() == ["a": new, "c": changes[2].after])
  }

  @Test func aFileThatChangedSinceThePreviewStopsEverything() throws {
    try Disk.create(new, at: folder + "/c")
    #expect(throws: SetupError.changedMeanwhile(path: folder + "/c")) { try Transaction.apply(changes) }
    #expect(try contents() == ["a": old, "b": old, "c": new])
  }

  @Test func aFailureAtTheLastFilePutsTheOthersBack() throws {
    mkdir(folder + "/d", 0o700)
    #expect(throws: SetupError.failed("Cannot replace \(folder)/d: Is a directory")) {
      try Transaction.apply(changes + [Change(path: folder + "/d", before: nil, after: new)])
    }
    #expect(try contents() == ["a": old, "b": old])
  }
}
