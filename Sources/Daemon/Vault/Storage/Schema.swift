/// The tables of `state.db`, as the migrations that create them.
///
/// Never edit a migration that has been released. Add another one to the end of the list.
///
/// A new kind of credential, reason for revocation or finger also needs a new migration, even one
/// without steps. An older release takes a name that it does not know for damage, unless the format
/// shows that the database is newer.
enum Schema {
  static let migrations: [Migration] = [toFormat1, toFormat2, toFormat3, toFormat4]

  /// The format that this release writes.
  static var version: Int { migrations.count }

  // MARK: Format 1

  private static let toFormat1: Migration = Migration(steps: [
    createUsers,
    createCredentials,
    createSecrets,
    createApps,
    createTrustedPrints,
  ])

  private static let createUsers: String = """
    CREATE TABLE users (
      name TEXT PRIMARY KEY, uid INTEGER NOT NULL, writes INTEGER NOT NULL DEFAULT 0,
      told INTEGER NOT NULL,
      misses INTEGER NOT NULL, locked_out INTEGER NOT NULL,
      pause_boot TEXT, pause_start_ms INTEGER, pause_length_ms INTEGER,
      wrong_passwords INTEGER NOT NULL,
      wait_boot TEXT, wait_start_ms INTEGER, wait_length_ms INTEGER
    ) WITHOUT ROWID
    """

  private static let createCredentials: String = """
    CREATE TABLE credentials (
      user TEXT NOT NULL REFERENCES users ON DELETE CASCADE, kind TEXT NOT NULL, app TEXT NOT NULL,
      revoked TEXT, machine BLOB, enrollment BLOB, password BLOB,
      created INTEGER NOT NULL, last_used INTEGER NOT NULL, lifetime INTEGER, idle INTEGER NOT NULL,
      account TEXT, protection TEXT, allows_password INTEGER NOT NULL, public_key BLOB,
      PRIMARY KEY (user, kind, app)
    ) WITHOUT ROWID
    """

  private static let createSecrets: String = """
    CREATE TABLE secrets (
      user TEXT NOT NULL REFERENCES users ON DELETE CASCADE, kind TEXT NOT NULL, app TEXT NOT NULL,
      box BLOB NOT NULL, wrapped_key BLOB,
      PRIMARY KEY (user, kind, app)
    )
    """

  private static let createApps: String = """
    CREATE TABLE apps (
      user TEXT NOT NULL REFERENCES users ON DELETE CASCADE, app TEXT NOT NULL,
      last_account TEXT, declined INTEGER NOT NULL,
      PRIMARY KEY (user, app)
    ) WITHOUT ROWID
    """

  private static let createTrustedPrints: String = """
    CREATE TABLE trusted_prints (
      user TEXT NOT NULL REFERENCES users ON DELETE CASCADE, finger TEXT NOT NULL, digest BLOB NOT NULL
    )
    """

  // MARK: Format 2

  /// A credential from format 1 has no details until it is next reviewed. Until then, only its dates
  /// are used to decide its age.
  private static let toFormat2: Migration = Migration(steps: [
    createCredentialDetails
  ])

  private static let createCredentialDetails: String = """
    CREATE TABLE credential_details (
      user TEXT NOT NULL REFERENCES users ON DELETE CASCADE, kind TEXT NOT NULL, app TEXT NOT NULL,
      enrollment_after_restore BLOB, accepted_boot_date INTEGER,
      created_boot TEXT, created_uptime_ms INTEGER, created_date INTEGER,
      used_boot TEXT, used_uptime_ms INTEGER, used_date INTEGER,
      steady_boot TEXT, steady_uptime_ms INTEGER, steady_date INTEGER,
      PRIMARY KEY (user, kind, app)
    ) WITHOUT ROWID
    """

  // MARK: Format 3

  /// It adds lasting credentials, and the kind `ssh-key`.
  private static let toFormat3: Migration = Migration(steps: [
    "ALTER TABLE credentials ADD COLUMN lasting INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE credentials ADD COLUMN suspended TEXT",
  ])

  // MARK: Format 4

  /// It adds passkeys. A user's passkeys share one row in `credentials`, of the kind `passkeys`.
  private static let toFormat4: Migration = Migration(steps: [
    "ALTER TABLE users ADD COLUMN passkeys_enabled INTEGER NOT NULL DEFAULT 0",
    createPasskeys,
    "CREATE INDEX passkeys_by_site ON passkeys (user, site)",
  ])

  /// A newer passkey has a higher number, whatever the date was.
  private static let createPasskeys: String = """
    CREATE TABLE passkeys (
      number INTEGER PRIMARY KEY, user TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
      id BLOB NOT NULL, site TEXT NOT NULL, user_handle BLOB, account TEXT NOT NULL, display_name TEXT NOT NULL,
      discoverable INTEGER NOT NULL, protection_level INTEGER NOT NULL, public_key BLOB NOT NULL,
      created INTEGER NOT NULL, last_used INTEGER NOT NULL, box BLOB NOT NULL, wrapped_key BLOB,
      UNIQUE (user, id)
    )
    """
}
