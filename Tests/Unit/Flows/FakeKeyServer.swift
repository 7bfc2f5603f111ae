import FingerKeyTesting
import Testing

/// An app's server that checks the signatures of a `ScriptedService`.
struct FakeKeyServer: KeyServer {
  let service: ScriptedService
  /// The account of each registered key, by the key's id.
  let keys: SharedVariable<[String: String]> = SharedVariable([:])
  /// The error that a step throws, by the step's name.
  let faults: SharedVariable<[String: any Error]> = SharedVariable([:])
  private let lastChallenge: SharedVariable<Int> = SharedVariable(0)

  func challenge(for account: String) throws -> String {
    try throwFault(of: "challenge")
    lastChallenge.value += 1
    return String(lastChallenge.value)
  }

  func register(_ key: PublicKey, signature: String) throws {
    let statement = try verify(signature, action: .register)
    keys.value[key.id] = statement.account
  }

  func signIn(signature: String) throws -> String {
    let statement = try verify(signature, action: .signIn)
    guard let account = keys.value[statement.keyID] else {
      throw Rejection.unknownCredential
    }
    return account
  }

  func revoke(signature: String) throws {
    let statement = try verify(signature, action: .revoke)
    keys.value[statement.keyID] = nil
  }

  private func verify(_ signature: String, action: KeyAction) throws -> ScriptedService.Statement {
    try throwFault(of: action.rawValue)
    let statement = try #require(service.statement(signedAs: signature))
    try #require(statement.action == action)
    try #require(statement.challenge == String(lastChallenge.value))
    return statement
  }

  private func throwFault(of step: String) throws {
    if let fault = faults.value[step] {
      throw fault
    }
  }
}
