import FingerKeyMessages

/// Every kind of credential that the service stores. The raw value is the name in the database and on the bus.
///
/// A new kind is a new case here. The public `CredentialKind` cannot get new cases, because apps switch over it.
package enum StoredKind: String, CaseIterable, Sendable {
  case signIn = "sign-in"
  case token
  case key
  case sshKey = "ssh-key"
  /// All of a user's passkeys. They share one record, so that their number does not slow any other request.
  case passkeys

  package init(_ kind: CredentialKind) {
    switch kind {
    case .signIn: self = .signIn
    case .token: self = .token
    case .key: self = .key
    }
  }

  /// The kind that `ListCredentials` and `GetApp` report. It is nil for a kind that released clients cannot know.
  package var publicKind: CredentialKind? {
    switch self {
    case .signIn: .signIn
    case .token: .token
    case .key: .key
    case .sshKey, .passkeys: nil
    }
  }

  package var rules: KindRules {
    switch self {
    case .signIn:
      KindRules(
        scope: .user,
        whenUnused: .requirePassword,
        hasMaximumAge: false,
        isBoundToAccountPassword: true,
        replacesOtherAccounts: true)
    case .token:
      KindRules(
        scope: .app,
        whenUnused: .expire,
        hasMaximumAge: true,
        isBoundToAccountPassword: false,
        replacesOtherAccounts: true)
    case .key:
      KindRules(
        scope: .app,
        whenUnused: .expire,
        hasMaximumAge: false,
        isBoundToAccountPassword: false,
        replacesOtherAccounts: false)
    case .sshKey:
      KindRules(
        scope: .app,
        whenUnused: .requirePassword,
        hasMaximumAge: false,
        isBoundToAccountPassword: false,
        replacesOtherAccounts: false,
        canBeReplaced: false)
    case .passkeys:
      KindRules(
        scope: .user,
        whenUnused: .requirePassword,
        hasMaximumAge: false,
        isBoundToAccountPassword: false,
        replacesOtherAccounts: false,
        canBeReplaced: false)
    }
  }

  package var messages: any KindMessages.Type {
    switch self {
    case .signIn: SignInMessage.self
    case .token: TokenMessage.self
    case .key: KeyMessage.self
    case .sshKey: SSHKeyMessage.self
    case .passkeys: PasskeyMessage.self
    }
  }
}
