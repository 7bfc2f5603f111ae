import Testing

struct ModuleMessageTests {
  @Test(arguments: [[], [0xFF, 0xC3], Array("%p{count}".utf8)] as [[UInt8]])
  func aValueIsCopiedUnchanged(user: [UInt8]) {
    let placeholders = [(name: Array("%p".utf8), value: user), (name: Array("{count}".utf8), value: Array("2".utf8))]
    var expected = user
    expected += ": 2 {other}".utf8
    #expect(Array("%p: {count} {other}".utf8).replacing(placeholders: placeholders) == expected)
  }

  @Test(arguments: ModuleMessage.allCases)
  func noTextHasAPlaceholder(message: ModuleMessage) {
    #expect(!message.template.contains("{"))
  }

  @Test func everyMessageHasItsOwnID() {
    let ids = ModuleMessage.allCases.map(\.id)
    #expect(Set(ids).count == ids.count)
    #expect(ids.allSatisfy { $0.hasPrefix("module.") })
  }
}
