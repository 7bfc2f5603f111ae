import FingerKeyCore
import FingerKeyPlatform
import Testing

private let validHash = "$y$j9T$salt$hash"
private let day = 86400
/// Days since 1970, as the shadow file counts them.
private let today = 20000
private let startOfToday = today * day

struct AccountTests {
  private func makeAccount(hash: String = validHash) -> Account {
    Account(
      name: "alice",
      uid: 1000,
      home: "/home/alice",
      shadow: Account.Shadow(hash: Secret(hash))
    )
  }

  @Test func lockingDoesNotCountAsANewPassword() {
    let unlocked = makeAccount()
    let locked = makeAccount(hash: "!" + validHash)
    let changed = makeAccount(hash: "$y$j9T$salt$other")

    #expect(!unlocked.isLocked(on: startOfToday))
    #expect(locked.isLocked(on: startOfToday))
    #expect(unlocked.passwordHash == locked.passwordHash)
    #expect(unlocked.passwordHash != changed.passwordHash)
  }

  @Test func anAccountExpiresAtTheStartOfItsExpiryDay() {
    var account = makeAccount()
    account.shadow?.expiry = today
    #expect(!account.isLocked(on: startOfToday - 1))
    #expect(account.isLocked(on: startOfToday))
  }

  @Test(arguments: [
    (-1, false),
    (0, true),
    (1, true),
    (Int.max, false),
  ])
  func anExpiryInThePastLocks(expiry: Int, expected: Bool) {
    var account = makeAccount()
    account.shadow?.expiry = expiry
    #expect(account.isLocked(on: startOfToday) == expected)
  }

  @Test(arguments: [
    (94, 90, 5, false),
    (95, 90, 5, true),
    (90, 90, 0, true),
    (500, 90, -1, false),
    (500, -1, 5, false),
  ])
  func aPasswordPastItsMaximumAgeAndGracePeriodLocks(
    age: Int,
    maximumAge: Int,
    graceDays: Int,
    expected: Bool
  ) {
    var account = makeAccount()
    account.shadow?.lastChange = today - age
    account.shadow?.maximumAge = maximumAge
    account.shadow?.graceDays = graceDays
    #expect(account.isLocked(on: startOfToday) == expected)
  }

  @Test(arguments: [
    (-1, false),
    (0, true),
    (1, false),
  ])
  func dayZeroForcesAReset(lastChange: Int, expected: Bool) {
    var account = makeAccount()
    account.shadow?.lastChange = lastChange
    #expect(account.resetIsForced == expected)
  }

  @Test(arguments: [
    (validHash, true),
    ("abJnggxhB/yWI", true),
    ("", false),
    ("*", false),
    ("!*", false),
  ])
  func aPlaceholderIsNotALocalPassword(hash: String, expected: Bool) {
    let account = makeAccount(hash: hash)
    #expect(account.hasLocalPassword == expected)
  }

  @Test(arguments: ["!", "!!", "*", "*LK*"])
  func everyMarkBeforeTheHashLocksAndKeepsThePassword(mark: String) {
    let locked = makeAccount(hash: mark + validHash)
    #expect(locked.isLocked(on: 0))
    #expect(locked.isLocked(on: 0, allowsNetworkAccounts: true))
    #expect(locked.passwordHash == makeAccount().passwordHash)
  }

  @Test(arguments: [
    ("x", false),
    ("##alice", false),
    ("!", true),
    ("!x", true),
    ("*", true),
    ("x!", true),
  ])
  func thePasswdFileCanLockAnAccountWithAValidShadowEntry(
    field: String,
    expected: Bool
  ) {
    var account = makeAccount()
    account.passwordField = Secret(field)
    #expect(account.isLocked(on: 0, allowsNetworkAccounts: true) == expected)
    #expect(account.passwordHash == makeAccount().passwordHash)
  }

  @Test(arguments: [
    "*",
    "x",
    "NP",
    "LOCKED" + validHash,
    validHash + "!",
  ])
  func aHashThatNoPasswordCanMatchLocksOnlyALocalAccount(hash: String) {
    var account = makeAccount(hash: hash)
    #expect(account.isLocked(on: 0))
    #expect(!account.isLocked(on: 0, allowsNetworkAccounts: true))

    account.isLocal = false
    #expect(!account.isLocked(on: 0))
  }

  @Test func aDirectoryAccountIsLockedOnlyByAMark() {
    var account = Account(name: "carol", uid: 5000, home: "/", shadow: nil)
    account.passwordField = Secret("*")
    account.isLocal = false
    #expect(!account.isLocked(on: 0))
    #expect(account.passwordHash == nil)

    account.passwordField = Secret("!")
    #expect(account.isLocked(on: 0))
  }

  @Test(arguments: ["", "$y$j9T$salt$another"])
  func aHashInThePasswdFileOverridesTheShadowEntry(field: String) {
    var account = makeAccount()
    account.passwordField = Secret(field)
    #expect(account.passwordHash == Secret(field))
    #expect(account.hasEmptyPassword == field.isEmpty)
    #expect(!account.isLocked(on: 0))
  }

  @Test func accountsComeFromTheSystemsDatabase() throws {
    let byUID = try AccountDatabase.account(.uid(0))
    #expect(byUID?.name == "root")

    let byName = try AccountDatabase.account(.name("root"))
    #expect(byName?.uid == 0)

    #expect(try AccountDatabase.account(.name("")) == nil)
    #expect(try AccountDatabase.account(.name("../root")) == nil)
  }
}
