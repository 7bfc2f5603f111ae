import FingerKeyCore
import FingerKeyMessages
import FingerKeyPolicy
import FingerKeySettings
import FingerKeySystem
import Glibc

/// A print that sign-in trusts, kept only so that `enable` can mark what has changed since.
package struct TrustedPrint: Hashable, Sendable {
  package let finger: Finger
  package let digest: Digest

  package init(finger: Finger, digest: Digest) { (self.finger, self.digest) = (finger, digest) }
}

/// The service's state: one directory, with `host.key` and `state.db`.
package final class Vault {
  /// What is stored with a ledger, in the same transaction.
  package enum Attachment {
    case secret(Sealed, of: CredentialID)
    case trustedPrints([TrustedPrint])
  }

  package let hostKey: HostKey
  let database: Database
  private let directory: String

  package init(directory: String, machineID: String) throws(VaultError) {
    self.directory = directory
    database = try Database(path: directory + "/state.db")
    try database.execute("PRAGMA locking_mode = EXCLUSIVE")
    var version = try DatabaseRow.required(database.run("PRAGMA user_version").first)
    let found = try version.count()
    guard found <= Schema.version else {
      throw VaultError(StateMessage.databaseTooNew(format: found, newestKnown: Schema.version))
    }
    hostKey = try HostKey(in: directory, machineID: machineID)
    try database.execute(
      """
      PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON;
      PRAGMA temp_store = MEMORY; PRAGMA cache_size = -512
      """)
    if found < Schema.version {
      try database.transaction(durable: true) { () throws(VaultError) in
        try database.execute(Schema.migrations[found...].joined() + "PRAGMA user_version = \(Schema.version)")
      }
    }
    try? purgeJournal()  // A crash may have come between an erasure and its purge.
  }

  /// If the name had another uid before, this first sets aside what was stored under that one.
  package func ledger(of owner: Owner) throws(VaultError) -> UserState {
    let name = [Column.text(owner.name)]
    try followChangeOfUID(to: owner)
    var ledger = UserState()
    if let row = try database.run(Self.selectUser, name).first { ledger = try Schema.user(in: row).ledger }
    ledger.setAside = try credentialsSetAside(for: owner)
    for row in try database.run(Self.selectCredentials, name) {
      let (id, record) = try Schema.credential(in: row)
      ledger.records[id] = record
    }
    for var row in try database.run("SELECT app, last_account, declined FROM apps WHERE user = ?", name) {
      let app = try DatabaseRow.required(try? AppID(validating: row.text()))
      ledger.apps[app] = AppRecord(lastAccount: try row.textOrNil(), isDeclined: try row.flag())
    }
    return ledger
  }

  /// Stores what differs from `old`, wholly or not at all. The secret of a credential that is revoked, deleted or
  /// replaced is erased from the database and its journal. It always writes, so it also proves that a write works.
  package func save(
    _ new: UserState, over old: UserState, of owner: Owner, with attachment: Attachment? = nil, durable: Bool
  ) throws(VaultError) {
    let name = [Column.text(owner.name)]
    var erases = false
    try database.transaction(durable: durable) { () throws(VaultError) in
      try database.run(Self.storeUser, name + Schema.columns(of: new, uid: owner.uid))
      for id in new.records.keys(differingFrom: old.records) {
        let key = name + Schema.columns(of: id)
        if let record = new.records[id] {
          try database.run(Self.storeCredential, key + Schema.columns(of: record))
          try database.run(Self.storeDetails, key + Schema.detailColumns(of: record))
        } else {
          try database.run("DELETE FROM credentials WHERE user = ? AND kind = ? AND app = ?", key)
          try database.run("DELETE FROM credential_details WHERE user = ? AND kind = ? AND app = ?", key)
        }
        if new.records[id]?.binding == nil { erases = try eraseSecret(key) || erases }
      }
      for id in new.setAside.keys(differingFrom: old.setAside) {
        try eraseSetAside(id, for: owner)
        erases = true
      }
      for app in new.apps.keys(differingFrom: old.apps) {
        let key = name + [.text(app.name)]
        try database.run("DELETE FROM apps WHERE user = ? AND app = ?", key)
        guard let record = new.apps[app] else { continue }
        try database.run(
          "INSERT INTO apps VALUES (?, ?, ?, ?)", key + [Column(record.lastAccount), Column(record.isDeclined)])
      }
      switch attachment {
      case .secret(let sealed, let id):
        let key = name + Schema.columns(of: id)
        erases = try eraseSecret(key) || erases
        try database.run(
          "INSERT INTO secrets VALUES (?, ?, ?, ?, ?)", key + [.blob(sealed.box), Column(sealed.wrappedKey)])
      case .trustedPrints(let prints):
        try database.run("DELETE FROM trusted_prints WHERE user = ?", name)
        for print in prints {
          let values = name + [.text(print.finger.rawValue), .blob(print.digest)]
          try database.run("INSERT INTO trusted_prints VALUES (?, ?, ?)", values)
        }
      case nil: break
      }
    }
    // The change is stored by now. If the purge fails, the next one or the next start does it.
    if erases { try? purgeJournal() }
    if new.records[.signIn]?.state != old.records[.signIn]?.state {
      let hint = directory + ServiceLocations.hintPrefix + owner.name
      if new.records[.signIn]?.binding == nil { unlink(hint) } else { _ = try? File(hint, flags: O_CREAT) }
    }
  }

  package func secret(of id: CredentialID, _ owner: Owner) throws(VaultError) -> Sealed? {
    let key = [.text(owner.name)] + Schema.columns(of: id)
    guard
      var row = try database.run("SELECT box, wrapped_key FROM secrets WHERE user = ? AND kind = ? AND app = ?", key)
        .first
    else { return nil }
    return Sealed(box: try row.blob(), wrappedKey: try row.blobOrNil())
  }

  package func trustedPrints(of owner: Owner) throws(VaultError) -> [TrustedPrint] {
    let rows = try database.run("SELECT finger, digest FROM trusted_prints WHERE user = ?", [.text(owner.name)])
    return try rows.map { row throws(VaultError) in
      var row = row
      return TrustedPrint(finger: try DatabaseRow.required(Finger(rawValue: row.text())), digest: try row.blob())
    }
  }

  private func eraseSecret(_ key: [Column]) throws(VaultError) -> Bool {
    try !database.run("DELETE FROM secrets WHERE user = ? AND kind = ? AND app = ? RETURNING 1", key).isEmpty
  }

  /// `secure_delete` zeroes a page's new version. The old one stays in the file and the journal until this.
  private func purgeJournal() throws(VaultError) { try database.run("PRAGMA wal_checkpoint(TRUNCATE)") }

  private static let selectUser: String = "SELECT \(list(Schema.userColumns)) FROM users WHERE name = ?"
  private static let selectCredentials: String = """
    SELECT \(list(Schema.credentialColumns + Schema.detailColumns))
    FROM credentials LEFT JOIN credential_details USING (user, kind, app) WHERE user = ?
    """
  private static let storeDetails: String = """
    INSERT OR REPLACE INTO credential_details (user, kind, app, \(list(Schema.detailColumns)))
    VALUES (?, ?, ?, \(list(Schema.detailColumns.map { _ in "?" })))
    """
  /// SQLite skips a write that changes nothing, hence the counter.
  private static let storeUser: String = """
    INSERT INTO users (name, \(list(Schema.userColumns))) VALUES (?, \(list(Schema.userColumns.map { _ in "?" })))
    ON CONFLICT DO UPDATE SET writes = writes + 1, \(list(Schema.userColumns.map { "\($0) = excluded.\($0)" }))
    """
  private static let storeCredential: String = """
    INSERT OR REPLACE INTO credentials (user, \(list(Schema.credentialColumns)))
    VALUES (?, \(list(Schema.credentialColumns.map { _ in "?" })))
    """

  private static func list(_ items: [String]) -> String { items.joined(separator: ", ") }
}

extension Dictionary where Value: Equatable {
  fileprivate func keys(differingFrom old: Self) -> [Key] {
    self == old ? [] : compactMap { old[$0] == $1 ? nil : $0 } + old.keys.filter { index(forKey: $0) == nil }
  }
}
