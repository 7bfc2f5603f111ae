import Testing

private func typed(_ keys: [UInt8]) -> (text: String, ended: Bool) {
  let line = TypedLine()
  let ended = keys.contains(where: line.take)
  var text = ""
  line.withCString { text = String(cString: $0) }
  return (text, ended)
}

@Test(arguments: ["\n", "\r"])
func enterEndsTheLineAndIsNoPartOfIt(enter: String) {
  #expect(typed(Array("pä ss".utf8)) == ("pä ss", false))
  #expect(typed(Array("pä ss\(enter)".utf8)) == ("pä ss", true))
}

@Test(arguments: [(510, 510), (511, 511), (512, 511), (100_000, 511)])
func aLongLineIsCutButReadToItsEnd(length: Int, kept: Int) {
  let result = typed(Array(repeating: UInt8(ascii: "x"), count: length) + [UInt8(ascii: "\n")])
  #expect(result == (String(repeating: "x", count: kept), true))
}
