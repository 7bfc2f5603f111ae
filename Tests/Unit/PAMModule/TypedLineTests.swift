import Testing

struct TypedLineTests {
  @Test(arguments: ["\n", "\r"])
  func enterEndsTheLineAndIsNotPartOfIt(enter: String) {
    let withoutEnter = Array("pä ss".utf8)
    let withEnter = withoutEnter + enter.utf8
    #expect(typed(withoutEnter) == ("pä ss", false))
    #expect(typed(withEnter) == ("pä ss", true))
  }

  @Test(arguments: [
    (510, 510),
    (511, 511),
    (512, 511),
    (100_000, 511),
  ])
  func aLongLineIsShortenedButReadToItsEnd(length: Int, keptLength: Int) {
    var keys = Array(repeating: UInt8(ascii: "x"), count: length)
    keys.append(UInt8(ascii: "\n"))
    let expectedText = String(repeating: "x", count: keptLength)
    #expect(typed(keys) == (expectedText, true))
  }

  /// Adds the keys to a new line, until one of them ends it.
  private func typed(_ keys: [UInt8]) -> (text: String, ended: Bool) {
    let line = TypedLine()
    let ended = keys.contains(where: line.add)
    var text = ""
    line.withCString { text = String(cString: $0) }
    return (text, ended)
  }
}
