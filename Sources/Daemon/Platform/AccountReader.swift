import FingerKeyCore
import FingerKeySystem

/// Reads accounts and home directories on other threads, and limits how long the service waits.
///
/// While a server is down, each look-up blocks one thread. Anyone can invent user names, even at a
/// login prompt. So look-ups by name have limited pools, and cannot delay the look-ups by uid.
@EventLoop
final class AccountReader {
  private typealias LookupPool = BlockingLookups<AccountQuery, Result<Account?, Refusal>>

  private static let mostNameLookups: Int = 32
  private static let mostUntrustedLookups: Int = 8
  private static let homeTimeout: Duration = .seconds(1)

  private let unlimitedPool: LookupPool = LookupPool(timeout: Limits.accountLookupTime)
  private let namePool: LookupPool = LookupPool(
    timeout: Limits.accountLookupTime,
    maximumRunning: mostNameLookups
  )
  private let untrustedPool: LookupPool = LookupPool(
    timeout: Limits.accountLookupTime,
    maximumRunning: mostUntrustedLookups
  )
  private let homePool: BlockingLookups<UInt32, Bool> = BlockingLookups(timeout: homeTimeout)

  private let readAccount: @Sendable (AccountQuery) throws(Refusal) -> Account?
  private let examineHome: @Sendable (Account) -> Bool

  /// Both functions may block for as long as a server is down.
  init(
    readAccount: @escaping @Sendable (AccountQuery) throws(Refusal) -> Account?,
    examineHome: @escaping @Sendable (Account) -> Bool
  ) {
    self.readAccount = readAccount
    self.examineHome = examineHome
  }

  func account(_ query: AccountQuery) async throws(Refusal) -> Account? {
    let result = await pool(for: query).value(for: query) { [readAccount] in
      Result { () throws(Refusal) in
        try readAccount(query)
      }
    }
    guard let result else {
      if Task.isCancelled { throw Refusal(.cancelled) }
      throw Refusal.slowAccountLookup
    }
    return try result.get()
  }

  func homeNeedsPassword(of account: Account) async -> Bool {
    let needsPassword = await homePool.value(for: account.uid) { [examineHome] in
      examineHome(account)
    }
    // A home on a server that does not answer counts as one that needs the password.
    return needsPassword ?? true
  }

  private func pool(for query: AccountQuery) -> LookupPool {
    switch query {
    case .uid:
      return unlimitedPool
    case .untrustedName:
      return untrustedPool
    case .name(let name):
      guard namePool.isFull else { return namePool }
      // A local user must still be able to sign in while invented names fill the pool.
      if AccountDatabase.isLocal(name) { return unlimitedPool }
      return namePool
    }
  }
}
