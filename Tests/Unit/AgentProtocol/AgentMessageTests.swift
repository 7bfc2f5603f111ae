import FingerKeyAgentProtocol
import FingerKeySSH
import FingerKeySSHSamples
import Testing

func parse(_ message: [UInt8]) -> AgentRequest {
  AgentRequest { Array(message.prefix($0)) }
}

struct AgentMessageTests {
  @Test(arguments: [(0, false), (1, true), (262_144, true), (262_145, false), (0xFFFF_FFFF, false)])
  func aMessageHasFromOneByteTo256KiB(size: Int, isAccepted: Bool) {
    #expect(AgentMessage.size(inHeader: AgentMessage.header(forSize: size)) == (isAccepted ? size : nil))
  }

  @Test func aRequestIsMalformedIfItIsCutOrGoesOn() {
    let message = AgentSamples.sign(key: [1], data: [2, 3])
    #expect(parse(message) == .sign(key: [1], data: [2, 3]))
    for length in 0..<message.count {
      #expect(parse(Array(message.prefix(length))) == .malformed)
    }
    #expect(parse(message + [0]) == .malformed)
    #expect(parse([11]) == .listIdentities)
    #expect(parse([11, 0]) == .malformed)
  }

  @Test(arguments: [([17], AgentRequest.other), ([22], .other), ([27, 0, 0, 0, 1, 0x78], .otherExtension)])
  func theContentsOfAnotherAgentsMessageAreNeverCopied(start: [UInt8], expected: AgentRequest) {
    let message = start + Array("a private key or a passphrase".utf8)
    var longestCopy = 0
    let request = AgentRequest { count in
      longestCopy = max(longestCopy, count)
      return Array(message.prefix(count))
    }
    #expect(request == expected)
    #expect(longestCopy == start.count)
  }

  @Test func aDamagedBindingIsStillABinding() {
    let message = AgentSamples.binding(session: 1, isForwarding: true)
    #expect(parse(message) != .bind(nil))
    #expect(parse(message.dropLast()) == .bind(nil))
    let withNUL = AgentSamples.binding(session: 1, isForwarding: true, name: "session-bind@openssh.com\0")
    #expect(parse(withNUL) == parse(message))
  }

  @Test func aLoopCheckNamesItsAgent() {
    let check = LoopCheck(agentID: [1, 2])
    #expect(parse(check.request) == .checkLoop(check))
    #expect(parse(check.request) != .checkLoop(LoopCheck(agentID: [1, 3])))
  }

  @Test func addedIdentitiesComeLastAndOnlyOnce() throws {
    let first: [UInt8] = [0, 0, 0, 1, 9, 0, 0, 0, 1, 0xFF]
    var list = try IdentityList(message: [12, 0, 0, 0, 1] + first)
    list.add([9], comment: "again")
    list.add([8], comment: "a")
    #expect(list.message == [12, 0, 0, 0, 2] + first + [0, 0, 0, 1, 8, 0, 0, 0, 1, 0x61])
  }

  @Test func aListNeverOutgrowsAMessage() {
    var list = IdentityList()
    list.add([UInt8](repeating: 1, count: AgentMessage.sizeLimit - 13), comment: "")
    list.add([2], comment: "")
    #expect(list.message.count == AgentMessage.sizeLimit)
  }
}
