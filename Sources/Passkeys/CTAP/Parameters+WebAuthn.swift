import FingerKeyCBOR
import FingerKeyCore
import FingerKeyMessages
import FingerKeyProtocol
import FingerKeyWebAuthn

// The parameters that several requests have.

extension Parameters {
  /// WebAuthn lets an authenticator keep only this many bytes of a name.
  private static let longestName: Int = 64

  func site(_ key: CBOR) throws(CTAPError) -> String? {
    guard let site = try text(key) else { return nil }
    do {
      try PasskeyArguments.checkSite(site)
    } catch {
      throw .invalidParameter
    }
    return site
  }

  func clientDataHash(_ key: CBOR) throws(CTAPError) -> [UInt8] {
    let hash = try required(bytes(key))
    guard hash.count == PasskeyArguments.hashSize else { throw .invalidLength }
    return hash
  }

  /// The ids in a list of credentials. An empty list counts as none.
  func credentialIDs(_ key: CBOR) throws(CTAPError) -> [[UInt8]]? {
    guard let descriptors = try maps(key), !descriptors.isEmpty else { return nil }
    guard descriptors.count <= Limits.passkeysPerSite else { throw .limitExceeded }
    return try descriptors.map { descriptor throws(CTAPError) in try descriptor.credentialID() }
  }

  /// The id, if this is the descriptor of a credential.
  func credentialID() throws(CTAPError) -> [UInt8] {
    _ = try required(text("type"))
    return try required(bytes("id"))
  }

  /// A site's text, without control characters and cut to whole characters. It is empty if it is missing.
  func name(_ key: CBOR) throws(CTAPError) -> String {
    let wholeName = try text(key) ?? ""
    var name = String.UnicodeScalarView()
    var size = 0
    for scalar in wholeName.printable.unicodeScalars {
      size += UTF8.width(scalar)
      if size > Self.longestName { break }
      name.append(scalar)
    }
    return String(name)
  }

  func pinProtocol(_ key: CBOR) throws(CTAPError) -> PINProtocol? {
    guard let version = try integer(key) else { return nil }
    guard let pinProtocol = PINProtocol(rawValue: version) else { throw .invalidParameter }
    return pinProtocol
  }

  /// The proof that the client has a token, if the request has one.
  func tokenProof(_ key: CBOR, protocolKey: CBOR) throws(CTAPError) -> TokenProof? {
    guard let signature = try bytes(key) else { return nil }
    // An empty one only asks the user to choose a device, and needs no protocol.
    if signature.isEmpty { return TokenProof(signature: [], pinProtocol: .one) }
    return TokenProof(signature: signature, pinProtocol: try required(pinProtocol(protocolKey)))
  }
}
