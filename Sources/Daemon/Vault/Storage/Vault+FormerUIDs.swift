import FingerKeyCore
import FingerKeyPolicy

// A name with a new uid is the same person after `usermod`, but another person after `userdel` and
// `useradd`. The service cannot know which, so the old rows are neither used nor erased. They are set
// aside under the name `NAME/UID`, which no account can have. They move back if the old uid returns.

extension Vault {
  private static let credentialTables: [String] = [
    "credentials",
    "credential_details",
    "secrets",
  ]

  private static let tablesWithUserColumn: [String] = credentialTables + ["apps", "trusted_prints", "passkeys"]

  /// An SQL condition for every name that begins with `NAME/`. In ASCII, `0` follows `/`.
  private static let isSetAside: String = "user > ?1 || '/' AND user < ?1 || '0'"

  private static let selectSetAside: String = """
    SELECT kind, app, uid, lasting FROM credentials JOIN users ON name = user
    WHERE revoked IS NULL AND \(isSetAside)
    """

  /// Sets aside the name's rows if they have another uid, and restores any rows of the owner's uid.
  func followChangeOfUID(to owner: Owner) throws(VaultError) {
    let currentUID = Int(owner.uid)
    let storedUID = try uid(storedFor: owner.name)
    if storedUID == currentUID { return }

    let nameToRestore = Self.setAsideName(of: owner.name, uid: currentUID)
    if storedUID == nil {
      let hasRowsToRestore = try uid(storedFor: nameToRestore) != nil
      guard hasRowsToRestore else { return }
    }

    try database.transaction(durable: true) { () throws(VaultError) in
      try database.execute("PRAGMA defer_foreign_keys = ON")
      if let storedUID {
        let setAsideName = Self.setAsideName(of: owner.name, uid: storedUID)
        try moveRows(from: owner.name, to: setAsideName)
      }
      try moveRows(from: nameToRestore, to: owner.name)
    }
  }

  /// Adds the credentials that are set aside and not revoked, each with the uid that it belongs to.
  func addCredentialsSetAside(for owner: Owner, to state: inout UserState) throws(VaultError) {
    let rows = try database.run(Self.selectSetAside, [.text(owner.name)])
    for var row in rows {
      let id = try CredentialRow.readID(from: &row)
      let uid = try row.readCount()
      state.formerUIDCredentials[id] = UInt32(clamping: uid)
      if try row.readFlag() {
        state.formerUIDLastingIDs.insert(id)
      }
    }
  }

  /// Erases a credential and its secret under all the former uids of the owner's name.
  static func eraseSetAside(
    _ id: CredentialID,
    for owner: Owner,
    in database: Database
  ) throws(VaultError) {
    let key = CredentialRow.primaryKey(of: id, for: owner)
    for table in credentialTables {
      try database.run("DELETE FROM \(table) WHERE \(isSetAside) AND kind = ?2 AND app = ?3", key)
    }
    if id == .passkeys {
      try database.run("DELETE FROM passkeys WHERE \(isSetAside)", [.text(owner.name)])
    }
  }

  private static func setAsideName(of name: String, uid: Int) -> String {
    "\(name)/\(uid)"
  }

  private func uid(storedFor name: String) throws(VaultError) -> Int? {
    let rows = try database.run("SELECT uid FROM users WHERE name = ?", [.text(name)])
    guard var row = rows.first else { return nil }
    return try row.readInteger()
  }

  /// Renames a user in every table. Any rows that already have the new name are deleted.
  private func moveRows(from oldName: String, to newName: String) throws(VaultError) {
    let old = DatabaseValue.text(oldName)
    let new = DatabaseValue.text(newName)
    try database.run("DELETE FROM users WHERE name = ?", [new])
    try database.run("UPDATE users SET name = ? WHERE name = ?", [new, old])
    for table in Self.tablesWithUserColumn {
      try database.run("UPDATE \(table) SET user = ? WHERE user = ?", [new, old])
    }
  }
}
