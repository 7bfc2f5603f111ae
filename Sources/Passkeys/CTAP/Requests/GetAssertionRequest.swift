import FingerKeyCBOR
import FingerKeyProtocol
import FingerKeyWebAuthn

/// authenticatorGetAssertion.
package struct GetAssertionRequest: Sendable {
  /// The input of the extension hmac-secret, still encrypted.
  struct EncryptedSalts: Sendable {
    let clientPoint: [UInt8]
    let ciphertext: [UInt8]
    let signature: [UInt8]
    let pinProtocol: PINProtocol

    init(_ parameters: Parameters) throws(CTAPError) {
      clientPoint = try COSEKey.point(in: required(parameters.map(1)))
      ciphertext = try required(parameters.bytes(2))
      signature = try required(parameters.bytes(3))
      pinProtocol = try parameters.pinProtocol(4) ?? .one
    }
  }

  package let signing: PasskeySigning
  let salts: EncryptedSalts?
  /// Whether the client only wants to know which of its credentials are here, and asks for no touch.
  let isProbe: Bool
  let proof: TokenProof?

  init(_ parameters: Parameters) throws(CTAPError) {
    let site = try required(parameters.site(1))
    var signing = PasskeySigning(site: site, clientDataHash: try parameters.clientDataHash(2))
    signing.allowedIDs = try parameters.credentialIDs(3)
    self.signing = signing

    if let input = try parameters.map(4)?.map("hmac-secret") {
      salts = try EncryptedSalts(input)
    } else {
      salts = nil
    }

    let options = try parameters.map(5)
    guard try options?.flag("rk") == nil else { throw .unsupportedOption }
    let asksForPresence = try options?.flag("up") ?? true
    isProbe = !asksForPresence
    // No secret is given out without a touch.
    if isProbe, salts != nil { throw .unsupportedOption }

    proof = try parameters.tokenProof(6, protocolKey: 7)
  }
}
