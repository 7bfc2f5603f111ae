import FingerKeyCore
import FingerKeyPlatform
import FingerKeySystem
import FingerKeyVault

/// The accounts that calls under way are about, each as it was last read.
///
/// Reading one can take long, so it happens before a decision and never during one. All calls share the newest reading,
/// because an older one could make a password look changed.
@EventLoop
final class Accounts {
  /// With these, an urgent call waits about a minute for the account.
  private static let extraWaits: Int = 14

  private let host: any Platform
  private var newest: [Owner: Account] = [:]

  init(host: any Platform) { self.host = host }

  /// Whose account a call is about: the one that it names, or else the caller's. Only root may name another.
  func owner(named name: String?, askedBy caller: Caller, isUrgent: Bool) async throws(Refusal) -> Owner {
    for _ in 0..<(isUrgent ? Self.extraWaits : 0) {
      do { return try await findOwner(named: name, askedBy: caller) } catch {
        guard error == .slowAccountLookup else { throw error }
      }
    }
    return try await findOwner(named: name, askedBy: caller)
  }

  private func findOwner(named name: String?, askedBy caller: Caller) async throws(Refusal) -> Owner {
    let account: Account?
    if caller.uid != 0 {
      account = try await ownAccount(named: name, uid: caller.uid)
    } else if let name {
      account = try await host.account(.name(name))
    } else {
      account = try await host.account(.uid(0))
    }
    guard let account else { throw Refusal(.invalid, "There is no such user; check the name.") }
    let owner = Owner(name: account.name, uid: account.uid)
    newest[owner] = account
    return owner
  }

  func readAgain(_ owner: Owner) async throws(Refusal) {
    let account = try await host.account(.name(owner.name))
    newest[owner] = account?.uid == owner.uid ? account : nil
  }

  func account(of owner: Owner) throws(Refusal) -> Account {
    guard let account = newest[owner] else {
      throw Refusal(.accountLocked, "The account was removed or given another uid just now; log in again.")
    }
    return account
  }

  /// They hold password hashes, so they are kept only while there are calls.
  func forgetAll() { newest.removeAll() }

  private func ownAccount(named name: String?, uid: UInt32) async throws(Refusal) -> Account {
    guard let own = try await host.account(.uid(uid)) else {
      throw Refusal(.notAllowed, "No account has this program's uid, \(uid); if yours was changed, log in again.")
    }
    guard let name, name != own.name else { return own }
    // One uid can have several names.
    guard let other = try? await host.account(.untrustedName(name)), other.uid == uid else {
      throw Refusal(.notAllowed)
    }
    return other
  }
}
