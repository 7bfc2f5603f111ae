import FingerKeyCore
import FingerKeyPolicy

// A name with a new uid is the same person after `usermod`, and another person after `userdel` and `useradd`. Nothing
// shows which, so the old rows are neither used nor erased. They move to the name `NAME/UID`, which no account can
// have, and move back if the uid does.

extension Vault {
  private static let credentialTables: [String] = ["credentials", "credential_details", "secrets"]
  /// Every name that begins with `NAME/`, since `0` follows `/` in ASCII.
  private static let isSetAside: String = "user > ?1 || '/' AND user < ?1 || '0'"

  func followChangeOfUID(to owner: Owner) throws(VaultError) {
    let storedUID = try uid(storedFor: owner.name)
    if storedUID == Int(owner.uid) { return }
    let ownRows = "\(owner.name)/\(owner.uid)"
    if storedUID == nil, try uid(storedFor: ownRows) == nil { return }
    try database.transaction(durable: true) { () throws(VaultError) in
      try database.execute("PRAGMA defer_foreign_keys = ON")
      if let storedUID { try moveRows(from: owner.name, to: "\(owner.name)/\(storedUID)") }
      try moveRows(from: ownRows, to: owner.name)
    }
  }

  func credentialsSetAside(for owner: Owner) throws(VaultError) -> [CredentialID: UInt32] {
    let query = "SELECT kind, app, uid FROM credentials JOIN users ON name = user WHERE revoked IS NULL AND "
    var found: [CredentialID: UInt32] = [:]
    for var row in try database.run(query + Self.isSetAside, [.text(owner.name)]) {
      let id = try Schema.credentialID(in: &row)
      found[id] = UInt32(clamping: try row.count())
    }
    return found
  }

  func eraseSetAside(_ id: CredentialID, for owner: Owner) throws(VaultError) {
    for table in Self.credentialTables {
      let statement = "DELETE FROM \(table) WHERE \(Self.isSetAside) AND kind = ?2 AND app = ?3"
      try database.run(statement, [.text(owner.name)] + Schema.columns(of: id))
    }
  }

  private func uid(storedFor name: String) throws(VaultError) -> Int? {
    guard var row = try database.run("SELECT uid FROM users WHERE name = ?", [.text(name)]).first else { return nil }
    return try row.integer()
  }

  private func moveRows(from old: String, to new: String) throws(VaultError) {
    try database.run("DELETE FROM users WHERE name = ?", [.text(new)])
    try database.run("UPDATE users SET name = ? WHERE name = ?", [.text(new), .text(old)])
    for table in Self.credentialTables + ["apps", "trusted_prints"] {
      try database.run("UPDATE \(table) SET user = ? WHERE user = ?", [.text(new), .text(old)])
    }
  }
}
