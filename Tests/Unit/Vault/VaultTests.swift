import FingerKeyCore
import FingerKeyPolicy
import FingerKeyTestSupport
import Testing

@testable import FingerKeyVault

struct VaultTests: VaultFixture {
  let folder: Folder

  init() throws {
    folder = try Folder()
  }

  private func stateWithEveryField() -> UserState {
    var state = UserState()
    state.noticeWasShown = true
    state.misses = Misses(
      count: 7,
      isLockedOut: true,
      pause: Pause(boot: "boot", start: .milliseconds(1234), length: .seconds(60)))
    state.wrongPasswords = WrongPasswords(
      count: 4,
      pause: Pause(boot: "b", start: .zero, length: .seconds(4)))

    var token = boundRecord
    token.lastUsed = 9
    token.lifetime = 0
    token.isIdle = true
    token.account = "zoë"
    token.protection = .hostKey
    state.records[notes] = token

    let wallet = CredentialID(.key, "wallet")
    state.records[wallet] = CredentialRecord(.revoked(.expired), created: -3)

    let binding = Binding(machine: [1], enrollment: [0, 2], password: [3])
    state.records[.signIn] = CredentialRecord(.bound(binding), created: 6)
    return state
  }

  @Test func aUsersWholeStateSurvivesARestart() throws {
    let state = stateWithEveryField()
    let box = try randomBox()
    let prints = [TrustedPrint(finger: .leftRing, digest: [4])]
    try open().save(
      state,
      over: UserState(),
      of: alice,
      with: [.secret(box, of: notes)],
      durable: true)
    try open().save(
      state,
      over: state,
      of: alice,
      with: [.trustedPrints(prints)],
      durable: false)

    let vault = try open()
    #expect(try vault.loadState(of: alice) == state)
    #expect(try vault.secret(of: notes, alice) == box)
    #expect(try vault.trustedPrints(of: alice) == prints)
    #expect(try vault.loadState(of: bob) == UserState())
    #expect(try vault.secret(of: notes, bob) == nil)
  }

  @Test func aCredentialsDetailsSurviveARestart() throws {
    var record = boundRecord
    record.enrollmentAfterRestore = [7]
    record.clocks.acceptedBootDate = 4
    record.clocks.created = Moment(date: 1, boot: "a", uptime: .seconds(-2))
    record.clocks.lastUsed = Moment(date: 3, boot: "b", uptime: .milliseconds(4))
    record.clocks.steadySince = Moment(date: 5, boot: "c", uptime: .seconds(6))
    var state = UserState()
    state.records[notes] = record

    try open().save(state, over: UserState(), of: alice, durable: false)
    #expect(try open().loadState(of: alice) == state)
  }

  @Test func anotherUIDGetsNothingAndTheOldUIDGetsEverythingBack() throws {
    let vault = try open()
    let box = try randomBox()
    let stored = try store(box, in: vault, for: alice)

    let renumbered = Owner(name: "alice", uid: 2000)
    let empty = try vault.loadState(of: renumbered)
    #expect(empty.records.isEmpty)
    #expect(empty.formerUIDCredentials == [notes: 1000])
    #expect(try vault.secret(of: notes, renumbered) == nil)

    let similarName = Owner(name: "alice0", uid: 3000)
    #expect(try vault.loadState(of: similarName) == UserState())

    try vault.save(empty, over: empty, of: renumbered, durable: false)
    #expect(try vault.loadState(of: alice) == stored)
    #expect(try vault.secret(of: notes, alice) == box)
  }

  @Test func aFailedSaveStoresNothing() throws {
    let vault = try open()
    let box = try randomBox()
    let old = try store(box, in: vault, for: alice)
    var new = old
    new.misses.lockOut()

    // The database cannot grow after this, as on a full disk.
    try vault.database.execute("PRAGMA max_page_count = 1")
    let largeBox = try randomBox(size: 80000)
    #expect(throws: VaultError.self) {
      try vault.save(
        new,
        over: old,
        of: alice,
        with: [.secret(largeBox, of: notes)],
        durable: true)
    }
    #expect(try vault.loadState(of: alice) == old)
    #expect(try vault.secret(of: notes, alice) == box)
  }
}
