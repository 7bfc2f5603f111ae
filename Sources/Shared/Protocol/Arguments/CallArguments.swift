import FingerKeyCore
import FingerKeyDBus
import FingerKeyMessages

/// The arguments of one call, as they arrived.
///
/// The initializer validates the options. Every other argument is validated when it is read, so
/// that the service can first check who is calling. The other types in this folder read them.
package struct CallArguments: Sendable {
  package let method: MethodName
  let options: MethodOptions
  private let inputs: MethodDefinition.ArgumentList
  private let values: [BusValue]

  package init(_ values: [BusValue], of method: MethodName) throws(Refusal) {
    let definition = method.definition
    let givenOptions = values.last?.dictionary ?? [:]
    self.method = method
    self.values = values
    inputs = definition.inputs
    options = try MethodOptions(givenOptions, allowed: definition.options)
  }

  /// The account that the call names, if any. `Revoke` has it as an argument, others as an option.
  package func userName() throws(Refusal) -> String? {
    let name = value(of: .user)?.string ?? options.text(.user)
    try name?.checkAsLabel(.userName)
    return name
  }

  /// The app that the call names.
  package func app() throws(Refusal) -> AppID {
    try AppID(validating: value(of: .app)?.string ?? "")
  }

  /// The process that the caller says it acts for.
  package var clientPID: Int32? {
    options.number(.clientPID).map(Int32.init(clamping:))
  }

  /// The account that the passkey device names.
  package var uid: UInt32? {
    options.number(.uid).map(UInt32.init(clamping:))
  }

  func promptID() throws(Refusal) -> UInt64 {
    guard case .uint64(let id) = value(of: .id) else { throw Refusal(.invalid) }
    return id
  }

  func password() throws(Refusal) -> Secret {
    guard let password = value(of: .password)?.bytes, !password.isEmpty else {
      throw Refusal(.invalid, RequestMessage.passwordIsEmpty)
    }
    guard password.count <= Limits.password else {
      throw Refusal(.tooLarge, RequestMessage.passwordTooLong(limit: Limits.password))
    }
    return password
  }

  func secret() throws(Refusal) -> Secret {
    guard let secret = value(of: .secret)?.bytes, !secret.isEmpty else {
      throw Refusal(.invalid, RequestMessage.secretIsEmpty)
    }
    guard secret.count <= Limits.secret else {
      throw Refusal(.tooLarge, RequestMessage.secretTooLarge(limit: Limits.secret))
    }
    return secret
  }

  /// The challenge of `Sign`. It has the same rules as the option of `CreateKey`.
  func challenge() throws(Refusal) -> String {
    let challenge = value(of: .challenge) ?? .other
    try MethodOption.challenge.check(challenge)
    return challenge.string ?? ""
  }

  /// The argument with this name, or nil if the method has none.
  func value(of name: InputName) -> BusValue? {
    let position = inputs.firstIndex { $0.key == name.rawValue }
    guard let position, position < values.count else { return nil }
    return values[position]
  }
}
