extension Vault {
  /// A change to the passkeys. It is stored as an `Attachment`.
  package enum PasskeyChange {
    case add(StoredPasskey)
    case recordUse(id: [UInt8], date: Int)
    case rename(id: [UInt8], account: String, displayName: String)
    case delete(id: [UInt8])
  }

  private struct AccountKey: Hashable {
    let site: String
    let userHandle: [UInt8]
  }

  /// The passkeys of one site, or of all if that is nil. They are ordered by site, and then the newest comes first.
  package func passkeys(of owner: Owner, site: String?) throws(VaultError) -> [StoredPasskey] {
    let rows: [DatabaseRow]
    if let site {
      rows = try database.run(PasskeyRow.selectOfSite, [.text(owner.name), .text(site)])
    } else {
      rows = try database.run(PasskeyRow.selectAll, [.text(owner.name)])
    }

    var passkeys: [StoredPasskey] = []
    var seenAccounts: Set<AccountKey> = []
    for var row in rows {
      var passkey = try PasskeyRow.read(from: &row)
      // CTAP would overwrite the older one. But the site may never have accepted the newer one.
      if passkey.details.isDiscoverable {
        let account = AccountKey(site: passkey.details.site, userHandle: passkey.details.userHandle)
        passkey.details.isReplaced = !seenAccounts.insert(account).inserted
      }
      passkeys.append(passkey)
    }
    return passkeys
  }

  package func passkeyCount(of owner: Owner) throws(VaultError) -> Int {
    let rows = try database.run("SELECT count(*) FROM passkeys WHERE user = ?", [.text(owner.name)])
    var row = try DatabaseRow.required(rows.first)
    return try row.readCount()
  }
}

extension Vault.PasskeyChange {
  var erasesSecret: Bool {
    guard case .delete = self else { return false }
    return true
  }

  func apply(for owner: Owner, in database: Database) throws(VaultError) {
    let user = DatabaseValue.text(owner.name)
    switch self {
    case .add(let passkey):
      try database.run(PasskeyRow.insert, [user] + PasskeyRow.values(of: passkey))
    case .recordUse(let id, let date):
      try database.run(
        "UPDATE passkeys SET last_used = ? WHERE user = ? AND id = ?", [.integer(date), user, .blob(id)])
    case .rename(let id, let account, let displayName):
      try database.run(
        "UPDATE passkeys SET account = ?, display_name = ? WHERE user = ? AND id = ?",
        [.text(account), .text(displayName), user, .blob(id)])
    case .delete(let id):
      try database.run("DELETE FROM passkeys WHERE user = ? AND id = ?", [user, .blob(id)])
    }
  }
}
