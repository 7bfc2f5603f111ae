import FingerKeySSH

/// An extension with which the agent finds out whether another socket leads back to itself.
///
/// Every other agent answers it with a failure.
package struct LoopCheck: Equatable, Sendable {
  static let extensionName: String = "loop-check@fingerkey.org"

  private let agentID: [UInt8]

  /// - Parameter agentID: Random bytes that tell this agent from the one on another machine.
  package init(agentID: [UInt8]) {
    self.agentID = agentID
  }

  package var request: [UInt8] {
    var writer = SSHWriter()
    writer.write(byte: AgentMessage.Number.extensionRequest.rawValue)
    writer.write(text: Self.extensionName)
    writer.write(string: agentID)
    return writer.bytes
  }

  /// What the agent answers when it gets its own request.
  package var ownAnswer: [UInt8] {
    AgentMessage.success + agentID
  }
}
