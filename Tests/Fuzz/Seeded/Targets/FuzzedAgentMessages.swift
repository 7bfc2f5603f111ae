import FingerKeyAgentProtocol
import FingerKeySSH
import FingerKeySSHSamples

/// What the agent reads: a client's request, another agent's list, a line with a key, and a command line.
enum FuzzedAgentMessages: FuzzedParser {
  private static let key: SSHPublicKey = SSHPublicKey(point: [4, 1, 2])

  static var binarySeeds: [[UInt8]] {
    var list = IdentityList()
    list.add(key.blob, comment: "work")
    return [
      [11],
      AgentSamples.sign(key: key.blob, data: SSHSamples.signature()),
      AgentSamples.binding(session: 1, isForwarding: true),
      AgentSamples.binding(session: 7, isForwarding: false),
      LoopCheck(agentID: [1, 2, 3]).request,
      list.message,
      Array("host ssh-ed25519 AQIDBA==\n".utf8),
      Array("-p\u{0}23\u{0}ssh://ann@host:24\u{0}bo@other".utf8),
    ]
  }

  static func invariantHolds(for input: [UInt8]) -> Bool {
    guard requestIsSound(input) else { return false }
    guard listSurvivesRewriting(input) else { return false }
    guard hostNamesAreHarmless(input) else { return false }
    guard let certificate = KeyFiles.certificate(in: text(from: input[...]), for: key) else { return true }
    return SSHPublicKey(blob: certificate) == key
  }

  private static func parse(_ message: [UInt8]) -> AgentRequest {
    AgentRequest { Array(message.prefix($0)) }
  }

  /// A request that is understood is complete, and no binding makes a forwarded connection local.
  private static func requestIsSound(_ input: [UInt8]) -> Bool {
    switch parse(input) {
    case .listIdentities, .sign, .checkLoop:
      return parse(input + [0]) == .malformed && parse(input.dropLast()) == .malformed
    case .bind(let binding):
      guard case .bind(let forwarding) = parse(AgentSamples.binding(session: 1, isForwarding: true)) else {
        return false
      }
      var bindings = SessionBindings(isFromSSH: false)
      _ = bindings.add(forwarding)
      _ = bindings.add(binding)
      return bindings.isForwarded(signingLogin: true)
    case .otherExtension, .other, .malformed:
      return true
    }
  }

  private static func listSurvivesRewriting(_ input: [UInt8]) -> Bool {
    guard let list = try? IdentityList(message: input) else { return true }
    return input.starts(with: list.message)
  }

  /// A name becomes an argument of `ssh-keygen`, and a part of a prompt.
  private static func hostNamesAreHarmless(_ input: [UInt8]) -> Bool {
    let guesses = HostNameGuess.all(in: fields(in: input).map(text(from:)))
    guard guesses.count <= HostNameGuess.limit else { return false }
    return guesses.allSatisfy { !$0.name.hasPrefix("-") && hasNoControlCharacter($0.name) }
  }
}
