import FingerKeyCore
import FingerKeyPolicy

/// The tables of `state.db`, and how a ledger maps to their rows.
enum Schema {
  /// Kept in `PRAGMA user_version`.
  static var version: Int { migrations.count }

  /// What turns each format into the next, beginning with an empty database.
  static let migrations: [String] = [tables, detailsTable]

  private static let tables: String = """
    CREATE TABLE users (
      name TEXT PRIMARY KEY, uid INTEGER NOT NULL, writes INTEGER NOT NULL DEFAULT 0,
      told INTEGER NOT NULL,
      misses INTEGER NOT NULL, locked_out INTEGER NOT NULL,
      pause_boot TEXT, pause_start_ms INTEGER, pause_length_ms INTEGER,
      wrong_passwords INTEGER NOT NULL,
      wait_boot TEXT, wait_start_ms INTEGER, wait_length_ms INTEGER
    ) WITHOUT ROWID;
    CREATE TABLE credentials (
      user TEXT NOT NULL REFERENCES users ON DELETE CASCADE, kind TEXT NOT NULL, app TEXT NOT NULL,
      revoked TEXT, machine BLOB, enrollment BLOB, password BLOB,
      created INTEGER NOT NULL, last_used INTEGER NOT NULL, lifetime INTEGER, idle INTEGER NOT NULL,
      account TEXT, protection TEXT, allows_password INTEGER NOT NULL, public_key BLOB,
      PRIMARY KEY (user, kind, app)
    ) WITHOUT ROWID;
    CREATE TABLE secrets (
      user TEXT NOT NULL REFERENCES users ON DELETE CASCADE, kind TEXT NOT NULL, app TEXT NOT NULL,
      box BLOB NOT NULL, wrapped_key BLOB,
      PRIMARY KEY (user, kind, app)
    );
    CREATE TABLE apps (
      user TEXT NOT NULL REFERENCES users ON DELETE CASCADE, app TEXT NOT NULL,
      last_account TEXT, declined INTEGER NOT NULL,
      PRIMARY KEY (user, app)
    ) WITHOUT ROWID;
    CREATE TABLE trusted_prints (
      user TEXT NOT NULL REFERENCES users ON DELETE CASCADE, finger TEXT NOT NULL, digest BLOB NOT NULL
    );
    """

  /// Format 2. A credential from format 1 has no row here until it is next seen, and goes by its dates alone.
  private static let detailsTable: String = """
    CREATE TABLE credential_details (
      user TEXT NOT NULL REFERENCES users ON DELETE CASCADE, kind TEXT NOT NULL, app TEXT NOT NULL,
      enrollment_after_restore BLOB, accepted_boot_date INTEGER,
      created_boot TEXT, created_uptime_ms INTEGER, created_date INTEGER,
      used_boot TEXT, used_uptime_ms INTEGER, used_date INTEGER,
      steady_boot TEXT, steady_uptime_ms INTEGER, steady_date INTEGER,
      PRIMARY KEY (user, kind, app)
    ) WITHOUT ROWID;
    """

  static let detailColumns: [String] = [
    "enrollment_after_restore", "accepted_boot_date", "created_boot", "created_uptime_ms", "created_date", "used_boot",
    "used_uptime_ms", "used_date", "steady_boot", "steady_uptime_ms", "steady_date",
  ]

  static let userColumns: [String] = [
    "uid", "told", "misses", "locked_out", "pause_boot", "pause_start_ms", "pause_length_ms", "wrong_passwords",
    "wait_boot", "wait_start_ms", "wait_length_ms",
  ]

  static let credentialColumns: [String] = [
    "kind", "app", "revoked", "machine", "enrollment", "password", "created", "last_used", "lifetime", "idle",
    "account", "protection", "allows_password", "public_key",
  ]

  static func columns(of ledger: UserState, uid: UInt32) -> [Column] {
    [Column(Int(uid)), Column(ledger.noticeWasShown), Column(ledger.misses.count), Column(ledger.misses.isLockedOut)]
      + columns(of: ledger.misses.pause) + [Column(ledger.wrongPasswords.count)]
      + columns(of: ledger.wrongPasswords.pause)
  }

  /// A ledger without its records, and the uid that it belongs to.
  static func user(in row: DatabaseRow) throws(VaultError) -> (uid: Int, ledger: UserState) {
    var (row, ledger) = (row, UserState())
    let uid = try row.integer()
    ledger.noticeWasShown = try row.flag()
    ledger.misses = Misses(count: try row.count(), isLockedOut: try row.flag(), pause: try pause(in: &row))
    ledger.wrongPasswords = WrongPasswords(count: try row.count(), pause: try pause(in: &row))
    return (uid, ledger)
  }

  static func columns(of id: CredentialID) -> [Column] { [.text(id.kind.rawValue), .text(id.app?.name ?? "")] }

  static func columns(of record: CredentialRecord) -> [Column] {
    [
      Column(record.revocation?.rawValue), Column(record.binding?.machine), Column(record.binding?.enrollment),
      Column(record.binding?.password), Column(record.created), Column(record.lastUsed), Column(record.lifetime),
      Column(record.isIdle), Column(record.account), Column(record.protection?.rawValue),
      Column(record.allowsPassword), Column(record.publicKey),
    ]
  }

  static func detailColumns(of record: CredentialRecord) -> [Column] {
    let moments = [record.clocks.created, record.clocks.lastUsed, record.clocks.steadySince]
    return [Column(record.enrollmentAfterRestore), Column(record.clocks.acceptedBootDate)]
      + moments.flatMap { [Column($0?.boot), Column($0.map { Int($0.uptime / .milliseconds(1)) }), Column($0?.date)] }
  }

  static func credentialID(in row: inout DatabaseRow) throws(VaultError) -> CredentialID {
    let kind = try DatabaseRow.required(StoredKind(rawValue: row.text()))
    let app = try row.text()
    return kind == .signIn ? .signIn : CredentialID(kind, try DatabaseRow.required(try? AppID(validating: app)))
  }

  /// The row has `credentialColumns`, then `detailColumns`.
  static func credential(in row: DatabaseRow) throws(VaultError) -> (id: CredentialID, record: CredentialRecord) {
    var row = row
    let id = try credentialID(in: &row)
    let revoked = try row.textOrNil()
    let (machine, enrollment, password) = (try row.blobOrNil(), try row.blobOrNil(), try row.blobOrNil())
    let state: CredentialRecord.State =
      if let revoked {
        .revoked(try DatabaseRow.required(Reason(rawValue: revoked)))
      } else {
        .bound(
          Binding(
            machine: try DatabaseRow.required(machine), enrollment: try DatabaseRow.required(enrollment),
            password: password))
      }
    var record = CredentialRecord(state, created: try row.integer())
    (record.lastUsed, record.lifetime, record.isIdle) = (try row.integer(), try row.integerOrNil(), try row.flag())
    record.account = try row.textOrNil()
    record.protection = try row.textOrNil().flatMap(Protection.init(rawValue:))
    (record.allowsPassword, record.publicKey) = (try row.flag(), try row.blobOrNil())
    record.enrollmentAfterRestore = try row.blobOrNil()
    record.clocks.acceptedBootDate = try row.integerOrNil()
    record.clocks.created = try moment(in: &row)
    record.clocks.lastUsed = try moment(in: &row)
    record.clocks.steadySince = try moment(in: &row)
    return (id, record)
  }

  private static func moment(in row: inout DatabaseRow) throws(VaultError) -> Moment? {
    let boot = try row.textOrNil()
    let uptime = try row.integerOrNil()
    let date = try row.integerOrNil()
    guard let boot else { return nil }
    return Moment(
      date: try DatabaseRow.required(date), boot: boot, uptime: .milliseconds(try DatabaseRow.required(uptime)))
  }

  private static func columns(of pause: Pause?) -> [Column] {
    [Column(pause?.boot)] + [pause?.start, pause?.length].map { Column($0.map { Int($0 / .milliseconds(1)) }) }
  }

  private static func pause(in row: inout DatabaseRow) throws(VaultError) -> Pause? {
    let (boot, start, length) = (try row.textOrNil(), try row.integerOrNil(), try row.integerOrNil())
    guard let boot else { return nil }
    return Pause(
      boot: boot, start: .milliseconds(try DatabaseRow.required(start)),
      length: .milliseconds(try DatabaseRow.required(length)))
  }
}
