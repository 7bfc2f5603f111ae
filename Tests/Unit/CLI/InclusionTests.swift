import Testing

@testable import FingerKeyCLI

struct InclusionTests {
  private let inclusion = Inclusion(heading: "[include]", line: "path = ours") { $0.hasPrefix("[") }

  private func afterUndo(_ content: [UInt8]) -> String? {
    inclusion.removed(from: content).map { String(decoding: $0, as: UTF8.self) }
  }

  @Test(arguments: [nil, "", "\n", "[a]\nb = c\n", "[a]\nb = c", "[a]\r\nb = c\r\n", "[include]\npath = theirs\n\n"])
  func undoGivesTheSameBytes(original: String?) {
    let content = original.map { Array($0.utf8) }
    let done = inclusion.appended(to: content)
    #expect(Inclusion.lines(of: done).contains(ArraySlice("\tpath = ours".utf8)))
    #expect(afterUndo(done) == original)
    if let content {
      #expect(afterUndo(inclusion.inserted(above: 0, in: content)) == original)
    }
  }

  @Test(arguments: [
    ("[b]\nc = d\n", "[b]\nc = d\n"),
    ("# mine\npath = theirs\n", "[include]\n# mine\npath = theirs\n"),
  ])
  func laterLinesKeepTheirSection(added: String, expected: String) {
    #expect(afterUndo(inclusion.appended(to: nil) + added.utf8) == expected)
  }

  @Test func theLinesAreFoundAfterAnEditorHasChangedTheirWhiteSpace() {
    let done = inclusion.appended(to: Array("[a]\n".utf8))
    let resaved = done.flatMap { byte -> [UInt8] in
      if byte == UInt8(ascii: "\n") { return Array("\r\n".utf8) }
      return byte == UInt8(ascii: "\t") ? Array("  ".utf8) : [byte]
    }
    #expect(afterUndo(resaved) == "[a]\r\n")
  }
}
