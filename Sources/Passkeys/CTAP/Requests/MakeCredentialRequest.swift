import FingerKeyCBOR
import FingerKeyCore
import FingerKeyProtocol

/// authenticatorMakeCredential. The user is always verified, whether or not the request asks for that.
package struct MakeCredentialRequest: Sendable {
  /// Chromium, Firefox and libfido2 make a credential for these only to wait for a touch.
  private static let dummySites: [String] = [".dummy", "make.me.blink", "dummy"]

  package let creation: PasskeyCreation
  let proof: TokenProof?

  init(_ parameters: Parameters) throws(CTAPError) {
    let hash = try parameters.clientDataHash(1)
    let site = try required(required(parameters.map(2)).site("id"))
    let user = try required(parameters.map(3))
    let userHandle = try required(user.bytes("id"))
    guard userHandle.count <= Limits.userHandle else { throw .invalidLength }
    try Self.requireES256(among: required(parameters.maps(4)))

    var creation = PasskeyCreation(site: site, clientDataHash: hash, userHandle: userHandle)
    creation.account = try user.name("name")
    creation.displayName = try user.name("displayName")
    creation.excludedIDs = try parameters.credentialIDs(5)

    let extensions = try parameters.map(6)
    creation.asksForHMACSecret = try extensions?.flag("hmac-secret") ?? false
    creation.protectionLevel = try extensions?.integer("credProtect")
    if let level = creation.protectionLevel, !PasskeyCreation.protectionLevels.contains(level) {
      throw .invalidParameter
    }

    let options = try parameters.map(7)
    creation.isDiscoverable = try options?.flag("rk") ?? false
    let asksForPresence = try options?.flag("up") ?? true
    guard asksForPresence else { throw .invalidOption }

    proof = try parameters.tokenProof(8, protocolKey: 9)
    let enterpriseAttestation = try parameters.integer(10)
    guard enterpriseAttestation == nil else { throw .invalidParameter }
    self.creation = creation
  }

  /// Whether the client only wants the user to choose a device.
  var isSelection: Bool {
    if let proof, proof.isEmpty { return true }
    return Self.dummySites.contains(creation.site)
  }

  private static func requireES256(among offers: [Parameters]) throws(CTAPError) {
    var isOffered = false
    for offer in offers {
      let type = try required(offer.text("type"))
      let algorithm = try required(offer.integer("alg"))
      if type == "public-key", algorithm == COSEKey.Algorithm.es256.rawValue {
        isOffered = true
      }
    }
    guard isOffered else { throw .unsupportedAlgorithm }
  }
}
