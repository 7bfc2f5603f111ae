/// A lasting token or an SSH key that has not been revoked, for the programs that list both together.
package struct LastingCredential: Equatable, Sendable {
  package let isSSHKey: Bool
  /// The token's app, or the key's name.
  package let name: String
  package let suspension: Refusal?

  /// Whether `trust` would let the finger open it again.
  package var waitsForTrust: Bool {
    guard let reason = suspension?.reason else { return false }
    return reason != .keyLost
  }

  /// Whether a change of fingers would suspend it. One that is only idle still trusts the present fingers.
  package var trustsFingers: Bool {
    guard let reason = suspension?.reason else { return true }
    return reason == .idle
  }

  /// Whether only a review of the fingers resumes it. For an idle one, the account password is enough.
  package var needsReview: Bool {
    waitsForTrust && !trustsFingers
  }

  package static func all(among credentials: [Credential], and sshKeys: [SSHKey]) -> [LastingCredential] {
    let tokens = credentials.filter { $0.isLasting && $0.revocation == nil }.map { token in
      LastingCredential(isSSHKey: false, name: token.app?.name ?? "", suspension: token.suspension)
    }
    let keys = sshKeys.filter { $0.revocation == nil }.map { key in
      LastingCredential(isSSHKey: true, name: key.name, suspension: key.suspension)
    }
    return tokens + keys
  }
}

extension Client {
  /// Lists the user's lasting tokens, and then the SSH keys. It never prompts.
  package func lastingCredentials() async throws(Refusal) -> [LastingCredential] {
    LastingCredential.all(among: try await credentials(), and: try await sshKeys())
  }
}
