import FingerKeyCBOR

/// authenticatorCredentialManagement.
package struct ManagementRequest: Sendable {
  enum Action: Sendable {
    case count
    case listSites
    case listPasskeys(siteHash: [UInt8])
    /// The next entry of either list. It needs no token.
    case next
    case delete(id: [UInt8])
    case rename(id: [UInt8], userHandle: [UInt8], account: String, displayName: String)
  }

  private enum Subcommand: UInt8 {
    case getMetadata = 1
    case beginSites = 2
    case nextSite = 3
    case beginCredentials = 4
    case nextCredential = 5
    case deleteCredential = 6
    case updateUser = 7
  }

  let action: Action
  let proof: TokenProof?
  /// What the proof signs: the subcommand, and then its parameters.
  let signedMessage: [UInt8]

  init(_ parameters: Parameters) throws(CTAPError) {
    let number = try required(parameters.integer(1))
    guard let subcommand = UInt8(exactly: number).flatMap(Subcommand.init) else { throw .invalidSubcommand }
    let details = try parameters.map(2)
    action = try Self.action(of: subcommand, details: details)
    proof = try parameters.tokenProof(4, protocolKey: 3)
    // Clients send canonical CBOR, so encoding it again gives their bytes.
    let encodedDetails = details.map { CBOR.map($0.entries).encoded } ?? []
    signedMessage = [subcommand.rawValue] + encodedDetails
  }

  private static func action(of subcommand: Subcommand, details: Parameters?) throws(CTAPError) -> Action {
    switch subcommand {
    case .getMetadata:
      return .count
    case .beginSites:
      return .listSites
    case .beginCredentials:
      return .listPasskeys(siteHash: try required(details?.bytes(1)))
    case .nextSite, .nextCredential:
      return .next
    case .deleteCredential:
      return .delete(id: try required(details?.map(2)).credentialID())
    case .updateUser:
      let id = try required(details?.map(2)).credentialID()
      let user = try required(details?.map(3))
      let userHandle = try required(user.bytes("id"))
      return .rename(
        id: id, userHandle: userHandle, account: try user.name("name"), displayName: try user.name("displayName"))
    }
  }
}
