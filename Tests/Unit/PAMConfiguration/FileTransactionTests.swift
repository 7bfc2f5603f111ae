import FingerKeyMessages
import Glibc
import Testing

@testable import FingerKeyPAMConfiguration

/// Each test starts with a folder in which the files `a` and `b` have the old content.
final class FileTransactionTests {
  private let folder: String
  private let oldFile = FileImage(content: [1], mode: 0o640)
  private let newFile = FileImage(content: [2], mode: 0o600)
  private let linkToNewFile = FileImage(content: [2], mode: 0o600, link: "a")

  init() throws {
    var template = Array("/tmp/fingerkey-test.XXXXXX".utf8CString)
    let wasMade = mkdtemp(&template) != nil
    try #require(wasMade)
    let bytes = template.dropLast().map(UInt8.init(bitPattern:))
    folder = String(lossy: bytes)

    try Disk.create(oldFile, at: path("a"))
    try Disk.create(oldFile, at: path("b"))
  }

  deinit {
    for path in Disk.paths(in: folder) {
      remove(path)
    }
    rmdir(folder)
  }

  @Test func filesAreReplacedRemovedAndLinkedWithNothingLeftOver() throws {
    try FileTransaction.apply(changes)
    #expect(try contents() == ["a": newFile, "c": linkToNewFile])
  }

  @Test func aFileThatChangedSinceThePreviewStopsEverything() throws {
    try Disk.create(newFile, at: path("c"))
    #expect(throws: SetupError.changedMeanwhile(path: path("c"))) {
      try FileTransaction.apply(changes)
    }
    #expect(try contents() == ["a": oldFile, "b": oldFile, "c": newFile])
  }

  @Test func aFailureAtTheLastFilePutsTheOthersBack() throws {
    mkdir(path("d"), 0o700)
    let failingChange = FileChange(path: path("d"), before: nil, after: newFile)
    let cause = SetupMessage.cannotReplace(path: path("d"), error: "Is a directory")
    #expect(cause.text == "Cannot replace \(folder)/d: Is a directory.")

    #expect(throws: SetupError.failed(cause)) {
      try FileTransaction.apply(changes + [failingChange])
    }
    #expect(try contents() == ["a": oldFile, "b": oldFile])
  }

  /// Replaces `a`, deletes `b` and makes the link `c`.
  private var changes: [FileChange] {
    [
      FileChange(path: path("a"), before: oldFile, after: newFile),
      FileChange(path: path("b"), before: oldFile, after: nil),
      FileChange(path: path("c"), before: nil, after: linkToNewFile),
    ]
  }

  private func path(_ name: String) -> String {
    "\(folder)/\(name)"
  }

  private func contents() throws -> [String: FileImage] {
    var files: [String: FileImage] = [:]
    for name in Disk.names(in: folder) {
      files[name] = try Disk.read(path(name))
    }
    return files
  }
}
