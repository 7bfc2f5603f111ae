import FingerKeyCore
import FingerKeyProtocol

// Creating a passkey and signing in. A request without a token gets its touch here.

extension Authenticator {
  func makeCredential(_ request: MakeCredentialRequest, on channel: UInt32) async throws(CTAPError) -> Reply {
    if request.isSelection {
      try await select(on: channel)
      // Clients take this error for a touch.
      throw .pinNotSet
    }

    let creation = request.creation
    if let proof = request.proof {
      try requireToken(proof, of: creation.clientDataHash, site: creation.site, for: [.create])
      token = nil
    } else {
      try await authorize(PasskeyAuthorization(.create, site: creation.site, account: creation.account))
    }
    let response = try await ask { () throws(Refusal) in try await service.create(creation) }
    return Replies.attestation(response)
  }

  func getAssertions(_ request: GetAssertionRequest, on channel: UInt32) async throws(CTAPError) -> [Reply] {
    if let proof = request.proof, proof.isEmpty {
      try await select(on: channel)
      throw .pinNotSet
    }
    if request.isProbe { return try await probe(request) }

    var signing = request.signing
    if let salts = request.salts {
      signing.hmacInput = try decrypt(salts)
    }
    if let proof = request.proof {
      try requireToken(proof, of: signing.clientDataHash, site: signing.site, for: [.signIn])
      token = nil
    } else {
      // Chromium takes "no credentials" for the user's answer, so that comes only after the touch.
      try await authorize(PasskeyAuthorization(.signIn, site: signing.site, ids: signing.allowedIDs))
    }

    do {
      return Replies.assertions(try await service.sign(signing), wereDiscovered: signing.allowedIDs == nil)
    } catch {
      throw error.reason == .notEnabled ? .noCredentials : CTAPError(error)
    }
  }

  /// A probe leaves the token as it is. Without a list of ids it would show accounts, so it finds nothing then.
  private func probe(_ request: GetAssertionRequest) async throws(CTAPError) -> [Reply] {
    let site = request.signing.site
    if let proof = request.proof {
      try requireToken(proof, of: request.signing.clientDataHash, site: site, for: [.create, .signIn])
    }
    guard let ids = request.signing.allowedIDs else { return [] }
    let found = try await ask { () throws(Refusal) in try await service.find(ids, site: site) }
    return found.prefix(1).map { Replies.probeResult(id: $0, site: site) }
  }

  private func requireToken(
    _ proof: TokenProof,
    of clientDataHash: [UInt8],
    site: String,
    for operations: [PasskeyOperation]
  ) throws(CTAPError) {
    guard let token else { throw .pinAuthInvalid }
    try token.verify(proof, of: clientDataHash)
    guard operations.contains(token.request.operation) else { throw .pinAuthInvalid }
    guard token.request.site == site else { throw .pinAuthInvalid }
  }

  private func decrypt(_ input: GetAssertionRequest.EncryptedSalts) throws(CTAPError) -> PasskeySigning.HMACInput {
    let pinProtocol = input.pinProtocol
    let keys = try SharedKeys(agreement, clientPoint: input.clientPoint, pinProtocol: pinProtocol)
    try pinProtocol.verify(input.signature, of: input.ciphertext, key: keys.hmacKey)
    guard let salts = pinProtocol.decrypt(input.ciphertext, key: keys.aesKey) else { throw .invalidLength }
    guard PasskeySigning.sizesOfSalts.contains(salts.count) else { throw .invalidLength }
    return PasskeySigning.HMACInput(salts: salts, outputKey: keys.aesKey, pinProtocol: pinProtocol.rawValue)
  }
}
