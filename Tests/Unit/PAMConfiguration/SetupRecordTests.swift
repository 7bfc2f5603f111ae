import Testing

@testable import FingerKeyPAMConfiguration

struct SetupRecordTests {
  private let changes = [
    FileChange(
      path: "/a",
      before: nil,
      after: FileImage(content: [0, 10, 255], mode: 0o600)),
    FileChange(
      path: "/b",
      before: FileImage(content: [], link: "../c"),
      after: nil),
  ]

  @Test func eachChangeIsReadCompletelyOrNotAtAll() {
    let record = SetupRecord.file(for: changes)
    #expect(SetupRecord.changes(in: record) == changes)

    for length in 0..<record.content.count {
      let truncated = FileImage(content: Array(record.content[..<length]))
      let read = SetupRecord.changes(in: truncated)
      #expect(read == nil || read == [] || read == [changes[0]])
    }
  }

  @Test func theFormatIsTheReleasedOne() {
    var expected = Array("fingerkey setup record 1\n".utf8)
    expected += "2\n/a0\n0\n0\n3\n3840\n3\n".utf8
    expected += [0, 10, 255]
    expected += "2\n/b3\n4204\n../c0\n0\n0\n0\n".utf8

    let record = SetupRecord.file(for: changes)
    #expect(record == FileImage(content: expected, mode: 0o600))
  }
}
