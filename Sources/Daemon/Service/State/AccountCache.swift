import FingerKeyCore
import FingerKeyMessages
import FingerKeyPlatform
import FingerKeySystem
import FingerKeyVault

/// The accounts that calls under way are about, each as it was last read.
///
/// Reading an account can take long, so it happens before a decision and never during one. All calls
/// share the newest reading, because an older one could make a password look changed.
@EventLoop
final class AccountCache {
  /// With this many more look-ups, a call that removes rights waits about a minute for the account.
  private static let retriesToRemoveRights: Int = 14
  private static let rootUID: UInt32 = 0

  private let platform: any Platform
  private var newest: [Owner: Account] = [:]

  init(platform: any Platform) {
    self.platform = platform
  }

  /// Finds and caches the account that a call is about: the one it names, or else the caller's own.
  ///
  /// Only root may name another user's account.
  func findOwner(
    named name: String?,
    for caller: Caller,
    removesRights: Bool
  ) async throws(Refusal) -> Owner {
    var retriesLeft = removesRights ? Self.retriesToRemoveRights : 0
    while true {
      do {
        return remember(try await lookUpAccount(named: name, for: caller))
      } catch {
        guard error.has(RefusalMessage.slowAccountLookup) else { throw error }
        guard retriesLeft > 0 else { throw error }
        retriesLeft -= 1
      }
    }
  }

  /// Finds and caches the account with this uid. The caller has to be one that may name any user.
  func findOwner(uid: UInt32) async throws(Refusal) -> Owner {
    remember(try await lookUpOwnAccount(named: nil, uid: uid))
  }

  /// Reads the account again. If it is gone or has another uid, it leaves the cache.
  func reload(_ owner: Owner) async throws(Refusal) {
    let account = try await platform.account(.name(owner.name))
    if let account, account.uid == owner.uid {
      newest[owner] = account
    } else {
      newest[owner] = nil
    }
  }

  func account(of owner: Owner) throws(Refusal) -> Account {
    guard let account = newest[owner] else {
      throw Refusal(.accountLocked, ServiceMessage.accountIsGone)
    }
    return account
  }

  /// Accounts hold password hashes, so they are kept only while there are calls.
  func removeAll() {
    newest.removeAll()
  }

  private func remember(_ account: Account) -> Owner {
    let owner = Owner(name: account.name, uid: account.uid)
    newest[owner] = account
    return owner
  }

  private func lookUpAccount(
    named name: String?,
    for caller: Caller
  ) async throws(Refusal) -> Account {
    guard caller.uid == Self.rootUID else {
      return try await lookUpOwnAccount(named: name, uid: caller.uid)
    }
    let query = name.map(AccountQuery.name) ?? .uid(Self.rootUID)
    guard let account = try await platform.account(query) else {
      throw Refusal(.invalid, ServiceMessage.noSuchUser)
    }
    return account
  }

  private func lookUpOwnAccount(named name: String?, uid: UInt32) async throws(Refusal) -> Account {
    guard let ownAccount = try await platform.account(.uid(uid)) else {
      throw Refusal(.notAllowed, ServiceMessage.callerHasNoAccount(uid: uid))
    }
    guard let name else { return ownAccount }
    if name == ownAccount.name { return ownAccount }

    // One uid can have several names.
    guard let namedAccount = try? await platform.account(.untrustedName(name)) else {
      throw Refusal(.notAllowed)
    }
    guard namedAccount.uid == uid else {
      throw Refusal(.notAllowed)
    }
    return namedAccount
  }
}
