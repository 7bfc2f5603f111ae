import FingerKeyMessages
import FingerKeyTestSupport
import Testing

@testable import FingerKeyVault

struct NewerFormatTests: VaultFixture {
  let folder: Folder

  private let raiseFormat = "PRAGMA user_version = \(Schema.version + 1)"
  private let tooNew = VaultError(
    StateMessage.databaseTooNew(
      format: Schema.version + 1,
      newestKnown: Schema.version))

  init() throws {
    folder = try Folder()
  }

  private func expectRefusalWithoutChange(of folder: Folder) throws {
    let before = try folder.contentsOfFiles()
    let error = #expect(throws: tooNew) {
      try Vault(directory: folder.path, machineID: "one")
    }
    #expect(try #require(error).cause.text.contains("newer"))
    #expect(try folder.contentsOfFiles() == before)
  }

  @Test func aNewerFormatIsRefusedAndNotChanged() throws {
    try store(randomBox(), in: open(), for: alice)
    try open().database.execute(raiseFormat)
    try expectRefusalWithoutChange(of: folder)
  }

  @Test(arguments: ["WAL", "DELETE"])
  func unknownTablesAreNotDamageAndNoHostKeyIsCreated(journalMode: String) throws {
    try Database(path: folder["state.db"]).execute(
      """
      PRAGMA journal_mode = \(journalMode);
      CREATE TABLE future (value);
      \(raiseFormat)
      """)
    try expectRefusalWithoutChange(of: folder)
    #expect(try folder.names() == ["state.db"])
  }

  @Test func aTableThatThisSQLiteCannotParseIsNotDamage() throws {
    try open().database.execute(
      """
      \(raiseFormat);
      PRAGMA writable_schema = ON;
      UPDATE sqlite_master SET sql = 'CREATE TABLE apps IN FUTURE SYNTAX' WHERE name = 'apps'
      """)
    #expect(throws: VaultError.damaged) {
      try run("SELECT * FROM users")
    }
    try expectRefusalWithoutChange(of: folder)
  }

  @Test func theJournalOfANewerReleaseThatCrashedIsNotChanged() throws {
    let vault = try open()
    try vault.database.execute(raiseFormat)
    // A copy of an open database is what a crash leaves. The new format is only in the journal.
    let afterCrash = try folder.makeCopy()
    extendLifetime(vault)
    #expect(try !afterCrash.read("state.db-wal").isEmpty)
    try expectRefusalWithoutChange(of: afterCrash)
  }
}
