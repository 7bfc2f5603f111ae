import FingerKeyCore
import FingerKeyPlatform
import Glibc
import Testing

struct AccountTests {
  private let today = 20000

  private func account(hash: String = "$y$j9T$salt$hash", _ change: (inout Account.Shadow) -> Void = { _ in })
    -> Account
  {
    var shadow = Account.Shadow(hash: Secret(hash))
    change(&shadow)
    return Account(name: "alice", uid: 1000, home: "/home/alice", shadow: shadow)
  }

  @Test func lockingIsNoNewPassword() {
    let (open, locked) = (account(), account(hash: "!$y$j9T$salt$hash"))
    #expect(!open.isLocked(on: today * 86400) && locked.isLocked(on: today * 86400))
    #expect(open.passwordHash == locked.passwordHash)
    #expect(open.passwordHash != account(hash: "$y$j9T$salt$other").passwordHash)
  }

  @Test func anAccountExpiresAtTheStartOfItsDay() {
    let account = account { $0.expiry = today }
    #expect(!account.isLocked(on: today * 86400 - 1) && account.isLocked(on: today * 86400))
  }

  @Test(arguments: [
    (-1, false), (0, true), (1, true), (Int.max, false),
  ])
  func anExpiryInThePastLocks(expiry: Int, expected: Bool) {
    #expect(account { $0.expiry = expiry }.isLocked(on: today * 86400) == expected)
  }

  @Test(arguments: [
    (94, 90, 5, false), (95, 90, 5, true), (90, 90, 0, true), (500, 90, -1, false), (500, -1, 5, false),
  ])
  func aPasswordPastItsAgeAndGraceLocks(age: Int, maximum: Int, grace: Int, expected: Bool) {
    let account = account { ($0.lastChange, $0.maximumAge, $0.graceDays) = (today - age, maximum, grace) }
    #expect(account.isLocked(on: today * 86400) == expected)
  }

  @Test(arguments: [(-1, false), (0, true), (1, false)])
  func dayZeroForcesAReset(lastChange: Int, expected: Bool) {
    #expect(account { $0.lastChange = lastChange }.resetIsForced == expected)
  }

  @Test(arguments: [("$y$j9T$salt$hash", true), ("abJnggxhB/yWI", true), ("", false), ("*", false), ("!*", false)])
  func aPlaceholderIsNoLocalPassword(hash: String, expected: Bool) {
    #expect(account(hash: hash).hasLocalPassword == expected)
  }

  @Test(arguments: ["!", "!!", "*", "*LK*"])
  func everyMarkBeforeTheHashLocksAndIsNoNewPassword(mark: String) {
    let locked = account(hash: mark + "$y$j9T$salt$hash")
    #expect(locked.isLocked(on: 0) && locked.isLocked(on: 0, allowsNetworkAccounts: true))
    #expect(locked.passwordHash == account().passwordHash)
  }

  @Test(arguments: [("x", false), ("##alice", false), ("!", true), ("!x", true), ("*", true), ("x!", true)])
  func thePasswdFileCanLockOverAGoodShadowEntry(field: String, expected: Bool) {
    var locked = account()
    locked.passwordField = Secret(field)
    #expect(locked.isLocked(on: 0, allowsNetworkAccounts: true) == expected)
    #expect(locked.passwordHash == account().passwordHash)
  }

  @Test(arguments: ["*", "x", "NP", "LOCKED$y$j9T$salt$hash", "$y$j9T$salt$hash!"])
  func whatNoPasswordCanMatchLocksOnlyALocalAccount(hash: String) {
    var account = account(hash: hash)
    #expect(account.isLocked(on: 0) && !account.isLocked(on: 0, allowsNetworkAccounts: true))
    account.isLocal = false
    #expect(!account.isLocked(on: 0))
  }

  @Test func aDirectoryAccountIsLockedOnlyByAMark() {
    var account = Account(name: "carol", uid: 5000, home: "/", shadow: nil)
    (account.passwordField, account.isLocal) = (Secret("*"), false)
    #expect(!account.isLocked(on: 0) && account.passwordHash == nil)
    account.passwordField = Secret("!")
    #expect(account.isLocked(on: 0))
  }

  @Test(arguments: ["", "$y$j9T$salt$another"])
  func aHashInThePasswdFileTakesTheShadowEntrysPlace(field: String) {
    var account = account()
    account.passwordField = Secret(field)
    #expect(account.passwordHash == Secret(field) && account.hasEmptyPassword == field.isEmpty)
    #expect(!account.isLocked(on: 0))
  }

  @Test func accountsComeFromTheSystemsDatabase() throws {
    #expect(try AccountDatabase.account(.uid(0))?.name == "root")
    #expect(try AccountDatabase.account(.name("root"))?.uid == 0)
    #expect(try AccountDatabase.account(.name("")) == nil)
    #expect(try AccountDatabase.account(.name("../root")) == nil)
  }

  @Test func aProcessIsACallerOnlyUnderItsOwnUser() {
    #expect(Caller(uid: geteuid(), pid: getpid())?.program.hasPrefix("/") == true)
    #expect(Caller(uid: geteuid() + 1, pid: getpid()) == nil)
    #expect(Caller(uid: geteuid(), pid: .max) == nil)
  }
}
