import FingerKeyCore
import FingerKeyPolicy

/// The service's state: one directory that contains `host.key` and `state.db`.
package final class Vault {
  package let hostKey: HostKey
  let database: Database
  let directory: String

  /// Opens the state. It creates the files that are missing, and migrates an older database.
  package init(directory: String, machineID: String) throws(VaultError) {
    self.directory = directory
    database = try Database(path: directory + "/state.db")
    try database.execute("PRAGMA locking_mode = EXCLUSIVE")
    // This refuses a database from a newer release, so it must come before anything is written.
    let runner = try MigrationRunner(
      database: database,
      migrations: Schema.migrations)

    hostKey = try HostKey(loadingOrCreatingIn: directory, machineID: machineID)
    try database.execute(
      """
      PRAGMA journal_mode = WAL;
      PRAGMA secure_delete = ON;
      PRAGMA foreign_keys = ON;
      PRAGMA temp_store = MEMORY;
      PRAGMA cache_size = -512
      """)
    try runner.applyPendingMigrations()
    // The last process may have crashed after it erased a secret and before it purged the journal.
    try? purgeJournal()
  }

  /// Loads a user's state. If the name had another uid before, this writes too: it first sets aside
  /// what was stored under that uid.
  package func loadState(of owner: Owner) throws(VaultError) -> UserState {
    try followChangeOfUID(to: owner)
    var state = try stateWithoutRecords(of: owner)
    try addCredentialsSetAside(for: owner, to: &state)
    state.records = try credentials(of: owner)
    state.apps = try apps(of: owner)
    return state
  }

  /// Returns a credential's sealed secret, or nil if none is stored.
  package func secret(of id: CredentialID, _ owner: Owner) throws(VaultError) -> Sealed? {
    let rows = try database.run(
      "SELECT box, wrapped_key FROM secrets WHERE user = ? AND kind = ? AND app = ?",
      CredentialRow.primaryKey(of: id, for: owner))
    guard var row = rows.first else { return nil }
    let box = try row.readBlob()
    let wrappedKey = try row.readOptionalBlob()
    return Sealed(box: box, wrappedKey: wrappedKey)
  }

  package func trustedPrints(of owner: Owner) throws(VaultError) -> [TrustedPrint] {
    let rows = try database.run(
      "SELECT finger, digest FROM trusted_prints WHERE user = ?",
      [.text(owner.name)])
    var prints: [TrustedPrint] = []
    for var row in rows {
      let fingerName = try row.readText()
      let digest = try row.readBlob()
      guard let finger = Finger(rawValue: fingerName) else { throw .damaged }
      prints.append(TrustedPrint(finger: finger, digest: digest))
    }
    return prints
  }

  /// Removes erased bytes from the files. `secure_delete` zeroes only the new version of a page.
  /// The old version stays in the database and its journal until this checkpoint.
  func purgeJournal() throws(VaultError) {
    try database.run("PRAGMA wal_checkpoint(TRUNCATE)")
  }

  private func stateWithoutRecords(of owner: Owner) throws(VaultError) -> UserState {
    let rows = try database.run(UserRow.select, [.text(owner.name)])
    guard var row = rows.first else { return UserState() }
    return try UserRow.readState(from: &row)
  }

  private func credentials(
    of owner: Owner
  ) throws(VaultError) -> [CredentialID: CredentialRecord] {
    let rows = try database.run(CredentialRow.selectAll, [.text(owner.name)])
    var records: [CredentialID: CredentialRecord] = [:]
    for var row in rows {
      let id = try CredentialRow.readID(from: &row)
      records[id] = try CredentialRow.readRecord(from: &row)
    }
    return records
  }

  private func apps(of owner: Owner) throws(VaultError) -> [AppID: AppRecord] {
    let rows = try database.run(
      "SELECT app, last_account, declined FROM apps WHERE user = ?",
      [.text(owner.name)])
    var apps: [AppID: AppRecord] = [:]
    for var row in rows {
      let appName = try row.readText()
      let lastAccount = try row.readOptionalText()
      let isDeclined = try row.readFlag()
      guard let app = try? AppID(validating: appName) else { throw .damaged }
      apps[app] = AppRecord(lastAccount: lastAccount, isDeclined: isDeclined)
    }
    return apps
  }
}
