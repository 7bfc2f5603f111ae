import FingerKeyCBOR

/// A request of CTAP 2.1, after its form has been checked. The numbers of its parameters are those of section 6.
package enum CTAPRequest: Sendable {
  case makeCredential(MakeCredentialRequest)
  case getAssertion(GetAssertionRequest)
  case getNextAssertion
  case getInfo
  case clientPIN(ClientPINRequest)
  case reset
  case manageCredentials(ManagementRequest)
  case selection

  private enum Command: UInt8 {
    case makeCredential = 0x01
    case getAssertion = 0x02
    case getInfo = 0x04
    case clientPIN = 0x06
    case reset = 0x07
    case getNextAssertion = 0x08
    case manageCredentials = 0x0A
    case selection = 0x0B
    /// libfido2 1.12 sends the number from a draft of CTAP 2.1.
    case manageCredentialsAsInDraft = 0x41
  }

  /// The largest request in bytes.
  package static let sizeLimit: Int = 4096

  /// - Parameter message: The command's byte, and then its parameters in CBOR.
  package init(_ message: [UInt8]) throws(CTAPError) {
    guard message.count <= Self.sizeLimit else { throw .requestTooLarge }
    guard let code = message.first else { throw .invalidLength }
    switch Command(rawValue: code) {
    case .makeCredential: self = .makeCredential(try MakeCredentialRequest(Self.parameters(in: message)))
    case .getAssertion: self = .getAssertion(try GetAssertionRequest(Self.parameters(in: message)))
    case .getInfo: self = .getInfo
    case .clientPIN: self = .clientPIN(try ClientPINRequest(Self.parameters(in: message)))
    case .reset: self = .reset
    case .getNextAssertion: self = .getNextAssertion
    case .manageCredentials, .manageCredentialsAsInDraft:
      self = .manageCredentials(try ManagementRequest(Self.parameters(in: message)))
    case .selection: self = .selection
    case nil: throw .invalidCommand
    }
  }

  private static func parameters(in message: [UInt8]) throws(CTAPError) -> Parameters {
    let body = message.dropFirst()
    if body.isEmpty { throw .missingParameter }
    guard let value = CBOR(decoding: body) else { throw .invalidCBOR }
    return try Parameters(value)
  }
}
