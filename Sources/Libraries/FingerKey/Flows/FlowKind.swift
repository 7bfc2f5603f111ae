/// Which of the three public flows a `CredentialFlow` works for.
enum FlowKind: Sendable {
  /// `TokenSignIn`
  case session
  /// `WalletUnlock`
  case wallet
  /// `KeySignIn`
  case key

  /// A wallet's key is stored as a token with this account.
  /// An app has only one token, and neither flow may use, replace or erase that of the other.
  static let walletAccount: String = "fingerkey:wallet"

  var credentialKind: CredentialKind {
    switch self {
    case .session, .wallet: .token
    case .key: .key
    }
  }

  /// Returns this flow's credential, even if it was revoked.
  func credential(in state: AppState) -> Credential? {
    // A flow erases its credential at many events, so a lasting token is never its own.
    let token = state.token.flatMap { $0.isLasting ? nil : $0 }
    let tokenIsWallet = token?.account == Self.walletAccount
    switch self {
    case .session:
      return tokenIsWallet ? nil : token
    case .wallet:
      return tokenIsWallet ? token : nil
    case .key:
      return state.key
    }
  }

  /// Returns this flow's credential, unless it was revoked.
  func validCredential(in state: AppState) -> Credential? {
    guard let credential = credential(in: state) else { return nil }
    guard credential.revocation == nil else { return nil }
    return credential
  }

  /// Returns the token that is stored where this flow would store its credential, if it is not this flow's.
  func conflictingToken(in state: AppState) -> Credential? {
    switch self {
    case .session, .wallet:
      credential(in: state) == nil ? state.token : nil
    case .key:
      nil
    }
  }
}
