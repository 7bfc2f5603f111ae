import Testing

struct ModuleMessageTests {
  @Test func thePromptsAreThoseOfTheHosts() {
    let user = Array("alice".utf8)
    let sudoPrompt = ModuleMessage.sudoPrompt.bytes(user: user)
    let otherPrompt = ModuleMessage.passwordPrompt.bytes(user: user)
    #expect(sudoPrompt == Array("[sudo] password for alice: ".utf8))
    #expect(otherPrompt == Array("Password: ".utf8))
  }

  @Test(arguments: [[], [0xFF, 0xC3], Array("{user}".utf8)] as [[UInt8]])
  func aUserNameIsCopiedUnchanged(user: [UInt8]) {
    var expected = Array("[sudo] password for ".utf8)
    expected += user
    expected += ": ".utf8
    #expect(ModuleMessage.sudoPrompt.bytes(user: user) == expected)
  }

  @Test(arguments: ModuleMessage.allCases)
  func noPlaceholderIsLeftInAText(message: ModuleMessage) {
    let text = message.bytes()
    #expect(!text.contains(UInt8(ascii: "{")))
  }

  @Test func everyMessageHasItsOwnID() {
    let ids = ModuleMessage.allCases.map(\.id)
    #expect(Set(ids).count == ids.count)
    #expect(ids.allSatisfy { $0.hasPrefix("module.") })
  }
}
