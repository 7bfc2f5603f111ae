import FingerKeyProtocol

/// A lasting token or an SSH key that has not been revoked, or all passkeys as one, for the programs that list them.
package struct LastingCredential: Equatable, Sendable {
  package enum Kind: Sendable {
    case token
    case sshKey
    case passkeys
  }

  package let kind: Kind
  /// The token's app, or the key's name. It is empty for the passkeys.
  package let name: String
  package let suspension: Refusal?
  /// How many credentials this stands for.
  package private(set) var count: Int = 1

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

  /// The passkeys come first, so that a shortened list still has them.
  package static func all(
    among credentials: [Credential],
    and sshKeys: [SSHKey],
    passkeys: PasskeyStatus?
  ) -> [LastingCredential] {
    let tokens = credentials.filter { $0.isLasting && $0.revocation == nil }.map { token in
      LastingCredential(kind: .token, name: token.app?.name ?? "", suspension: token.suspension)
    }
    let keys = sshKeys.filter { $0.revocation == nil }.map { key in
      LastingCredential(kind: .sshKey, name: key.name, suspension: key.suspension)
    }
    guard let passkeys, passkeys.count > 0 else { return tokens + keys }
    let entry = LastingCredential(kind: .passkeys, name: "", suspension: passkeys.suspension, count: passkeys.count)
    return [entry] + tokens + keys
  }
}

extension [LastingCredential] {
  /// The number of credentials, in which each passkey counts.
  package var total: Int {
    map(\.count).reduce(0, +)
  }

  package func of(_ kind: LastingCredential.Kind) -> [LastingCredential] {
    filter { $0.kind == kind }
  }
}

extension Client {
  /// Lists the user's passkeys as one entry, the lasting tokens and the SSH keys. It never prompts.
  package func lastingCredentials() async throws(Refusal) -> [LastingCredential] {
    try await lastingCredentials(among: credentials())
  }

  /// The same, for a caller that has listed the tokens already.
  package func lastingCredentials(among credentials: [Credential]) async throws(Refusal) -> [LastingCredential] {
    try await LastingCredential.all(among: credentials, and: sshKeys(), passkeys: passkeyStatus())
  }
}
