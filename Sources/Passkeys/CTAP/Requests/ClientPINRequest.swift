import FingerKeyCBOR
import FingerKeyProtocol
import FingerKeyWebAuthn

/// authenticatorClientPIN. There is no PIN, so only the subcommands for built-in verification exist.
package enum ClientPINRequest: Sendable {
  case getKeyAgreement
  case getToken(TokenRequest)
  case getRetries

  private enum Subcommand: Int {
    case getKeyAgreement = 2
    case getTokenUsingVerification = 6
    case getVerificationRetries = 7
  }

  init(_ parameters: Parameters) throws(CTAPError) {
    let pinProtocol = try parameters.pinProtocol(1)
    switch Subcommand(rawValue: try required(parameters.integer(2))) {
    case .getKeyAgreement: self = .getKeyAgreement
    case .getTokenUsingVerification: self = .getToken(try TokenRequest(parameters, pinProtocol: required(pinProtocol)))
    case .getVerificationRetries: self = .getRetries
    case nil: throw .invalidSubcommand
    }
  }
}

/// getPinUvAuthTokenUsingUvWithPermissions. This is where a browser's touch happens.
package struct TokenRequest: Sendable {
  private enum Permission {
    static let makeCredential: Int = 0x01
    static let getAssertion: Int = 0x02
    static let manageCredentials: Int = 0x04
  }

  let pinProtocol: PINProtocol
  let clientPoint: [UInt8]
  /// `create`, `signIn` or `list`.
  let operation: PasskeyOperation
  /// Only `list` can be without a site.
  let site: String?

  fileprivate init(_ parameters: Parameters, pinProtocol: PINProtocol) throws(CTAPError) {
    self.pinProtocol = pinProtocol
    clientPoint = try COSEKey.point(in: required(parameters.map(3)))
    site = try parameters.site(10)

    switch try required(parameters.integer(9)) {
    case 0:
      throw .invalidParameter
    // A browser that creates also wants to probe for the credentials that the site has excluded.
    case Permission.makeCredential, Permission.makeCredential | Permission.getAssertion:
      operation = .create
    case Permission.getAssertion:
      operation = .signIn
    case Permission.manageCredentials:
      operation = .list
    default:
      throw .unauthorizedPermission
    }
    if operation != .list, site == nil { throw .missingParameter }
  }
}
