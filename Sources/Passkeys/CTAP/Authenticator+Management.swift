import FingerKeyCBOR
import FingerKeyCore
import FingerKeyCrypto
import FingerKeyProtocol

// Credential management. The token's touch allows listing only. Each change needs a touch of its own.

extension Authenticator {
  func manageCredentials(_ request: ManagementRequest) async throws(CTAPError) -> [Reply] {
    guard let proof = request.proof else { throw .tokenRequired }
    guard let token, token.request.operation == .list else { throw .pinAuthInvalid }
    try token.verify(proof, of: request.signedMessage)

    let listed = token.passkeys.filter { !$0.isReplaced }
    switch request.action {
    case .count:
      return [[1: .integer(listed.count), 2: .integer(Limits.passkeysPerUser - token.passkeys.count)]]
    case .listSites:
      return Replies.sites(Set(listed.map(\.site)).sorted())
    case .listPasskeys(let siteHash):
      return Replies.passkeys(listed.filter { Hashes.sha256(Array($0.site.utf8)) == siteHash })
    case .next:
      throw .notAllowed
    case .delete(let id):
      try await delete(passkey(id, in: listed), among: token.passkeys)
      return [[:]]
    case .rename(let id, let userHandle, let account, let displayName):
      let passkey = try passkey(id, in: listed)
      guard passkey.userHandle == userHandle else { throw .invalidParameter }
      try await rename(passkey, account: account, displayName: displayName)
      return [[:]]
    }
  }

  private func passkey(_ id: [UInt8], in passkeys: [PasskeyPayload]) throws(CTAPError) -> PasskeyPayload {
    guard let passkey = passkeys.first(where: { $0.id == id }) else { throw .noCredentials }
    return passkey
  }

  /// The older passkeys that this one hides go too. Otherwise the account would seem to stay.
  private func delete(_ passkey: PasskeyPayload, among passkeys: [PasskeyPayload]) async throws(CTAPError) {
    let ids = passkeys.filter { $0.site == passkey.site && $0.userHandle == passkey.userHandle }.map(\.id)
    try await authorize(PasskeyAuthorization(.delete, ids: ids))
    try await ask { () throws(Refusal) in try await service.delete() }
    token?.passkeys.removeAll { ids.contains($0.id) }
  }

  private func rename(_ passkey: PasskeyPayload, account: String, displayName: String) async throws(CTAPError) {
    try await authorize(PasskeyAuthorization(.rename, ids: [passkey.id], account: account))
    try await ask { () throws(Refusal) in try await service.rename(displayName: displayName) }
    guard let index = token?.passkeys.firstIndex(of: passkey) else { return }
    token?.passkeys[index].account = account
    token?.passkeys[index].displayName = displayName
  }
}
