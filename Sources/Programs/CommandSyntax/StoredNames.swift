/// A list of names that the service keeps for a user, and that a command's operand is taken from.
package enum StoredNames: Equatable, Sendable {
  case appsWithTokens
  case appsWithKeys
  case sshKeys
  case sites
  case accounts(site: String)
}

extension Command {
  /// The names that the first operand is usually one of.
  package var storedNames: StoredNames? {
    switch self {
    case .tokenStore, .tokenGet, .tokenRefresh, .tokenDelete, .run: .appsWithTokens
    case .keyCreate, .keyPublic, .keySign, .keyDelete: .appsWithKeys
    case .sshPublic, .sshDelete: .sshKeys
    case .passkeyDelete: .sites
    case .status, .readers, .enroll, .list, .delete, .verify: nil
    case .enable, .disable, .trust, .lock, .unlock, .lockScreen: nil
    case .tokenList, .keyList, .sshCreate, .sshList, .sshSetup: nil
    case .passkeyEnable, .passkeyDisable, .passkeyList: nil
    case .log, .stats, .doctor, .setup, .revoke: nil
    }
  }
}
