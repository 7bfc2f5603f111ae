import FingerKeyAgentProtocol
import FingerKeySSH
import FingerKeySSHSamples
import Testing

struct SessionBindingsTests {
  private var bindings = SessionBindings(isFromSSH: true)

  private mutating func bind(_ session: UInt8, forwarding: Bool) -> Bool {
    guard case .bind(let binding) = parse(AgentSamples.binding(session: session, isForwarding: forwarding)) else {
      return false
    }
    return bindings.add(binding)
  }

  @Test func withoutABindingOnlySSHCountsAsForwarded() {
    #expect(bindings.isForwarded(signingLogin: true))
    #expect(!SessionBindings(isFromSSH: false).isForwarded(signingLogin: true))
    #expect(!SessionBindings(isFromSSH: false).isForwarded(signingLogin: false))
  }

  @Test mutating func aLoginsBindingIsLocalOnlyForALogin() {
    _ = bind(7, forwarding: false)
    #expect(!bindings.isForwarded(signingLogin: true))
    #expect(bindings.isForwarded(signingLogin: false))
  }

  @Test mutating func aLoginAfterAForwardingIsForwarded() {
    let accepted = [bind(1, forwarding: true), bind(7, forwarding: false)]
    #expect(accepted == [true, true])
    #expect(bindings.isForwarded(signingLogin: true))
  }

  @Test mutating func aBindingAfterALoginsIsRefusedAndMakesTheConnectionForwarded() {
    let accepted = [bind(7, forwarding: false), bind(1, forwarding: false)]
    #expect(accepted == [true, false])
    #expect(bindings.isForwarded(signingLogin: true))
  }

  @Test mutating func aLoginAfterAMalformedBindingIsForwarded() {
    let accepted = [bindings.add(nil), bind(7, forwarding: false)]
    #expect(accepted == [false, true])
    #expect(bindings.isForwarded(signingLogin: true))
  }

  @Test mutating func aSessionIsBoundOnlyOnce() {
    let accepted = [bind(1, forwarding: true), bind(1, forwarding: false)]
    #expect(accepted == [true, false])
  }

  @Test mutating func thereAreAtMostSixteen() {
    var accepted: [Bool] = []
    for session: UInt8 in 1...17 {
      accepted.append(bind(session, forwarding: true))
    }
    #expect(accepted.firstIndex(of: false) == 16)
  }

  @Test mutating func aLoginMustBeForTheLastBinding() throws {
    let login = try SSHLogin(SSHSamples.login(key: [1]))
    #expect(bindings.allows(login))
    _ = bind(9, forwarding: true)
    #expect(bindings.allows(login))
    #expect(bindings.hostKey(of: login) == nil)
    _ = bind(8, forwarding: false)
    #expect(!bindings.allows(login))
  }

  @Test mutating func theHostKeyInTheSignedDataWins() throws {
    _ = bind(7, forwarding: false)
    #expect(bindings.hostKey(of: try SSHLogin(SSHSamples.login(key: [1]))) == [7])
    #expect(bindings.hostKey(of: try SSHLogin(SSHSamples.login(key: [1], hostKey: [5]))) == [5])
  }
}
