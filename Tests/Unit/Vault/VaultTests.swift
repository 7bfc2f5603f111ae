import FingerKeyCore
import FingerKeyPolicy
import FingerKeySystem
import FingerKeyTestSupport
import Glibc
import Testing

@testable import FingerKeyVault

struct VaultTests {
  private let folder: Folder
  private let alice = Owner(name: "alice", uid: 1000)
  private let notes = CredentialID(.token, "org.example.Notes'); DROP TABLE users; --")
  private let bound = CredentialRecord(.bound(Binding(machine: [1], enrollment: [2], password: nil)), created: 5)

  init() throws { folder = try Folder() }

  private func open(machineID: String = "one") throws -> Vault {
    try Vault(directory: folder.path, machineID: machineID)
  }

  private func randomBox(_ size: Int = 100) throws -> Sealed {
    Sealed(box: try Crypto.random(size).withBytes { Array($0) })
  }

  @discardableResult
  private func store(_ box: Sealed, in vault: Vault, for owner: Owner) throws -> UserState {
    let old = try vault.ledger(of: owner)
    var ledger = old
    ledger.records[notes] = bound
    try vault.save(ledger, over: old, of: owner, with: .secret(box, of: notes), durable: true)
    return ledger
  }

  /// A large value is split over pages, so pieces from all along it are looked for.
  private func traces(of sealed: Sealed) throws -> [String] {
    try stride(from: 0, to: sealed.box.count - 16, by: 1000).flatMap {
      try folder.files(holding: sealed.box[$0..<($0 + 16)])
    }
  }

  @Test func everythingInALedgerSurvivesARestart() throws {
    var ledger = UserState()
    let pause = Pause(boot: "boot", start: .milliseconds(1234), length: .seconds(60))
    ledger.misses = Misses(count: 7, isLockedOut: true, pause: pause)
    ledger.wrongPasswords = WrongPasswords(count: 4, pause: Pause(boot: "b", start: .zero, length: .seconds(4)))
    ledger.noticeWasShown = true
    var token = bound
    (token.lastUsed, token.lifetime, token.isIdle, token.account, token.protection) = (9, 0, true, "zoë", .hostKey)
    ledger.records = [
      notes: token, CredentialID(.key, "wallet"): CredentialRecord(.revoked(.expired), created: -3),
      .signIn: CredentialRecord(.bound(Binding(machine: [1], enrollment: [0, 2], password: [3])), created: 6),
    ]
    let (box, prints) = (try randomBox(), [TrustedPrint(finger: .leftRing, digest: [4])])
    try open().save(ledger, over: UserState(), of: alice, with: .secret(box, of: notes), durable: true)
    try open().save(ledger, over: ledger, of: alice, with: .trustedPrints(prints), durable: false)
    let vault = try open()
    #expect(try vault.ledger(of: alice) == ledger)
    #expect(try vault.secret(of: notes, alice) == box)
    #expect(try vault.trustedPrints(of: alice) == prints)
    #expect(try vault.ledger(of: Owner(name: "bob", uid: 1001)) == UserState())
    #expect(try vault.secret(of: notes, Owner(name: "bob", uid: 1001)) == nil)
  }

  enum Erasure: CaseIterable { case revoking, deleting, replacing, anotherUID }

  @Test(arguments: Erasure.allCases, [100, 80000])
  func erasedBytesAreInNeitherTheDatabaseNorItsJournal(erasure: Erasure, size: Int) throws {
    let (box, bobs, bob) = (try randomBox(size), try randomBox(), Owner(name: "bob", uid: 1001))
    try store(box, in: open(), for: alice)
    let vault = try open()
    // This puts a second copy of the page in the journal.
    try store(bobs, in: vault, for: bob)
    #expect(try traces(of: box).contains("state.db"))
    let old = try vault.ledger(of: alice)
    var new = old
    switch erasure {
    case .revoking: new.revoke(notes, because: .revoked)
    case .deleting: new.records[notes] = nil
    case .replacing: try store(randomBox(), in: vault, for: alice)
    case .anotherUID:
      let successor = Owner(name: "alice", uid: 2000)
      try vault.save(UserState(), over: vault.ledger(of: successor), of: successor, durable: false)
    }
    if new != old { try vault.save(new, over: old, of: alice, durable: false) }
    #expect(try traces(of: box) == [])
    #expect(try vault.secret(of: notes, bob) == bobs)
  }

  @Test func anotherUIDGetsNothingAndTheOldOneGetsItAllBack() throws {
    let (vault, box) = (try open(), try randomBox())
    let (stored, renumbered) = (try store(box, in: vault, for: alice), Owner(name: "alice", uid: 2000))
    let empty = try vault.ledger(of: renumbered)
    #expect(empty.records.isEmpty && empty.setAside == [notes: 1000])
    #expect(try vault.secret(of: notes, renumbered) == nil)
    #expect(try vault.ledger(of: Owner(name: "alice0", uid: 3000)) == UserState())
    try vault.save(empty, over: empty, of: renumbered, durable: false)
    #expect(try vault.ledger(of: alice) == stored)
    #expect(try vault.secret(of: notes, alice) == box)
  }

  @Test func detailsAreKept() throws {
    var ledger = UserState()
    ledger.records[notes] = bound
    ledger.records[notes]?.enrollmentAfterRestore = [7]
    ledger.records[notes]?.clocks.acceptedBootDate = 4
    ledger.records[notes]?.clocks.created = Moment(date: 1, boot: "a", uptime: .seconds(-2))
    ledger.records[notes]?.clocks.lastUsed = Moment(date: 3, boot: "b", uptime: .milliseconds(4))
    ledger.records[notes]?.clocks.steadySince = Moment(date: 5, boot: "c", uptime: .seconds(6))
    try open().save(ledger, over: UserState(), of: alice, durable: false)
    #expect(try open().ledger(of: alice) == ledger)
  }

  @Test func formatOneIsMigratedWhollyOrNotAtAll() throws {
    let box = try randomBox()
    let stored = try store(box, in: open(), for: alice)
    // The view is in the new table's way, so the first migration fails.
    try open().database.execute(
      "DROP TABLE credential_details; PRAGMA user_version = 1; CREATE VIEW credential_details AS SELECT 1")
    #expect(throws: VaultError.self) { try open() }
    #expect(try run("PRAGMA user_version") == [.integer(1)])
    _ = try run("DROP VIEW credential_details")
    #expect(try open().ledger(of: alice) == stored)
    #expect(try open().secret(of: notes, alice) == box)
    #expect(try run("PRAGMA user_version") == [.integer(2)])
  }

  private func run(_ statement: String) throws -> ArraySlice<Column> {
    try Database(path: folder["state.db"]).run(statement).first?.columns ?? []
  }

  @Test func aFailedSaveStoresNothing() throws {
    let (vault, box) = (try open(), try randomBox())
    let old = try store(box, in: vault, for: alice)
    var new = old
    new.misses.lockOut()
    try vault.database.execute("PRAGMA max_page_count = 1")
    #expect(throws: VaultError.self) {
      try vault.save(new, over: old, of: alice, with: .secret(randomBox(80000), of: notes), durable: true)
    }
    #expect(try vault.ledger(of: alice) == old)
    #expect(try vault.secret(of: notes, alice) == box)
  }

  @Test func aNewerSchemaIsRefusedUntouched() throws {
    try store(randomBox(), in: open(), for: alice)
    try open().database.execute("PRAGMA user_version = \(Schema.version + 1)")
    let before = try folder.names().sorted().map(folder.read)
    #expect(#expect(throws: VaultError.self) { try open() }?.problem.contains("newer") == true)
    #expect(try folder.names().sorted().map(folder.read) == before)
  }

  @Test(arguments: ["state.db", "host.key"], [false, true])
  func aDamagedFileIsRefusedAndKept(name: String, isCutShort: Bool) throws {
    let ledger = try store(randomBox(), in: open(), for: alice)
    let whole = try folder.read(name)
    let damaged = isCutShort ? Array(whole.prefix(whole.count / 2)) : [0] + whole
    try folder.write(damaged, to: name)
    #expect(throws: VaultError.self) { try open().ledger(of: alice) }
    #expect(try folder.read(name) == damaged)
    try folder.write(whole, to: name)
    #expect(try open().ledger(of: alice) == ledger)
  }

  @Test(arguments: [
    "users SET misses = -1", "users SET misses = 9223372036854775807", "users SET misses = 'few'",
    "users SET pause_boot = 'boot'", "credentials SET enrollment = NULL", "credentials SET revoked = 'why'",
    "credentials SET kind = 'other'", "credentials SET last_used = 9223372036854775807",
  ])
  func aRowThatMakesNoSenseIsDamage(change: String) throws {
    let vault = try open()
    #expect(try store(randomBox(), in: vault, for: alice) == vault.ledger(of: alice))
    try vault.database.execute("UPDATE " + change)
    #expect(throws: VaultError.damaged) { try vault.ledger(of: alice) }
  }

  @Test func keysDependOnTheHostKeyAndTheMachine() throws {
    let (first, again, moved) = (try open().hostKey, try open().hostKey, try open(machineID: "two").hostKey)
    #expect(try File(folder["host.key"]).status().st_mode & 0o777 == 0o600)
    try folder.remove("host.key")
    #expect(first.machine == again.machine && first.sealingKey == again.sealingKey)
    for other in [moved, try open().hostKey] {
      #expect(first.machine != other.machine && first.sealingKey != other.sealingKey)
    }
    #expect(Secret(first.machine) != first.sealingKey)
  }

  @Test func aDigestIsForOnePurposeAndOwner() throws {
    let key = try open().hostKey
    let owners = [alice, alice, Owner(name: "alice", uid: 1), Owner(name: "bob", uid: 1000)]
    let digests = try ["print", "password"].flatMap { purpose in
      try owners.map { try key.digest(purpose, of: [Secret("same")], for: $0) }
    }
    #expect(Set(digests).count == 6)
  }
}

extension VaultError {
  fileprivate var problem: String { cause.text }
}
