import FingerKeyCore
import FingerKeyPolicy
import FingerKeyTestSupport
import Testing

@testable import FingerKeyVault

struct MigrationTests: VaultFixture {
  let folder: Folder

  private let createTable = Migration(steps: [
    "CREATE TABLE log (entry TEXT)",
    "INSERT INTO log VALUES ('a')",
  ])
  private let appendEntry = Migration(steps: [
    "UPDATE log SET entry = entry || 'b'"
  ])

  init() throws {
    folder = try Folder()
  }

  private func apply(_ migrations: [Migration]) throws {
    let database = try Database(path: folder["state.db"])
    let runner = try MigrationRunner(database: database, migrations: migrations)
    try runner.applyPendingMigrations()
  }

  @Test func eachMigrationRunsOnceAndInOrder() throws {
    try apply([createTable])
    try apply([createTable, appendEntry])
    try apply([createTable, appendEntry])
    #expect(try run("SELECT entry FROM log") == [.text("ab")])
    #expect(try run("PRAGMA user_version") == [.integer(2)])
  }

  @Test func aMigrationWithoutStepsRaisesTheFormat() throws {
    try apply([createTable])
    try apply([createTable, Migration(steps: [])])
    #expect(try run("PRAGMA user_version") == [.integer(2)])
  }

  @Test func aFailedStepAlsoUndoesTheMigrationsBeforeIt() throws {
    try apply([createTable])
    let before = try DatabaseDump(of: folder)
    let failing = Migration(steps: ["DROP TABLE missing"])
    #expect(throws: VaultError.self) {
      try apply([createTable, appendEntry, failing])
    }
    #expect(try DatabaseDump(of: folder) == before)
  }

  @Test func formatOneIsMigratedCompletelyOrNotAtAll() throws {
    let box = try randomBox()
    let stored = try store(box, in: open(), for: alice)
    try goBackToFormatOne()
    // A later step adds this column, so the first attempt fails.
    _ = try run("ALTER TABLE credentials ADD COLUMN suspended TEXT")
    #expect(throws: VaultError.self) { try open() }
    #expect(try run("PRAGMA user_version") == [.integer(1)])

    _ = try run("ALTER TABLE credentials DROP COLUMN suspended")
    #expect(try open().loadState(of: alice) == stored)
    #expect(try open().secret(of: notes, alice) == box)
    #expect(try run("PRAGMA user_version") == [.integer(4)])
  }

  /// An older release reports a kind that it does not know as damage, unless the format is newer too.
  @Test func aNewKindOfCredentialNeedsANewFormat() {
    let firstFormatOfKind = [
      "sign-in": 1,
      "token": 1,
      "key": 1,
      "ssh-key": 3,
      "passkeys": 4,
    ]
    for kind in StoredKind.allCases {
      #expect(
        firstFormatOfKind[kind.rawValue] != nil,
        "Add a migration to Schema for this kind, and list its format here.")
    }
    #expect(firstFormatOfKind.values.allSatisfy { $0 <= Schema.version })
  }
}
