import FingerKeyMessages

/// Brings a database up to the newest format.
///
/// The format is the number of migrations that have been applied, so an empty database has format 0.
/// It is stored in `PRAGMA user_version`.
struct MigrationRunner {
  private let database: Database
  private let newestFormat: Int
  private let pendingMigrations: ArraySlice<Migration>

  /// Reads the database's format, and writes nothing.
  ///
  /// The format is in the file's header. No table is read, so a database from a newer release is
  /// refused as too new, and never as damaged, whatever its tables are.
  init(database: Database, migrations: [Migration]) throws(VaultError) {
    let storedFormat = try Self.readFormat(of: database)
    let newestFormat = migrations.count
    guard storedFormat <= newestFormat else {
      database.leaveFilesUnchangedOnClose()
      let cause = StateMessage.databaseTooNew(
        format: storedFormat,
        newestKnown: newestFormat)
      throw VaultError(cause)
    }
    self.database = database
    self.newestFormat = newestFormat
    pendingMigrations = migrations.dropFirst(storedFormat)
  }

  /// Applies all pending migrations and stores the new format, in one transaction.
  ///
  /// After an error, a crash or a power cut, the database has either the old format or the newest.
  func applyPendingMigrations() throws(VaultError) {
    if pendingMigrations.isEmpty { return }
    try database.transaction(durable: true) { () throws(VaultError) in
      for migration in pendingMigrations {
        for step in migration.steps {
          try database.execute(step)
        }
      }
      try database.execute("PRAGMA user_version = \(newestFormat)")
    }
  }

  private static func readFormat(of database: Database) throws(VaultError) -> Int {
    let rows = try database.run("PRAGMA user_version")
    var row = try DatabaseRow.required(rows.first)
    return try row.readCount()
  }
}
