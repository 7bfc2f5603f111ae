import FingerKeyCore
import FingerKeyPolicy

/// The steps of `Vault.save`, which runs them in one transaction.
struct UserStateWriter {
  private let database: Database
  private let owner: Owner
  /// Whether the journal must be purged after the commit.
  private(set) var hasErasedSecret: Bool = false

  init(database: Database, owner: Owner) {
    self.database = database
    self.owner = owner
  }

  private var userName: DatabaseValue { .text(owner.name) }

  /// This step comes first, because the other tables refer to the user's row.
  func storeUser(_ state: UserState) throws(VaultError) {
    let values = UserRow.values(of: state, uid: owner.uid)
    try database.run(UserRow.store, [userName] + values)
  }

  // MARK: Credentials

  mutating func storeCredentials(
    _ new: [CredentialID: CredentialRecord],
    over old: [CredentialID: CredentialRecord]
  ) throws(VaultError) {
    for id in new.keys(differingFrom: old) {
      guard let record = new[id] else {
        try deleteCredential(id)
        try eraseSecret(of: id)
        continue
      }
      try storeCredential(record, as: id)
      let isRevoked = record.binding == nil
      if isRevoked {
        try eraseSecret(of: id)
      }
    }
  }

  /// A caller can only remove entries from `UserState.formerUIDCredentials`, so every difference is a removal.
  mutating func eraseSetAsideCredentials(
    _ new: [CredentialID: UInt32],
    over old: [CredentialID: UInt32]
  ) throws(VaultError) {
    for id in new.keys(differingFrom: old) {
      try Vault.eraseSetAside(id, for: owner, in: database)
      hasErasedSecret = true
    }
  }

  private func storeCredential(
    _ record: CredentialRecord,
    as id: CredentialID
  ) throws(VaultError) {
    let key = CredentialRow.primaryKey(of: id, for: owner)
    let values = CredentialRow.values(of: record)
    let details = CredentialRow.detailValues(of: record)
    try database.run(CredentialRow.store, key + values)
    try database.run(CredentialRow.storeDetails, key + details)
  }

  private func deleteCredential(_ id: CredentialID) throws(VaultError) {
    let key = CredentialRow.primaryKey(of: id, for: owner)
    try database.run("DELETE FROM credentials WHERE user = ? AND kind = ? AND app = ?", key)
    try database.run("DELETE FROM credential_details WHERE user = ? AND kind = ? AND app = ?", key)
  }

  private mutating func eraseSecret(of id: CredentialID) throws(VaultError) {
    let deletedRows: [DatabaseRow]
    if id == .passkeys {
      deletedRows = try database.run("DELETE FROM passkeys WHERE user = ? RETURNING 1", [userName])
    } else {
      deletedRows = try database.run(
        "DELETE FROM secrets WHERE user = ? AND kind = ? AND app = ? RETURNING 1",
        CredentialRow.primaryKey(of: id, for: owner))
    }
    if !deletedRows.isEmpty {
      hasErasedSecret = true
    }
  }

  // MARK: Apps

  func storeApps(
    _ new: [AppID: AppRecord],
    over old: [AppID: AppRecord]
  ) throws(VaultError) {
    for app in new.keys(differingFrom: old) {
      let key = [userName, .text(app.name)]
      try database.run("DELETE FROM apps WHERE user = ? AND app = ?", key)
      guard let record = new[app] else { continue }
      let values = [
        DatabaseValue(record.lastAccount),
        DatabaseValue(record.isDeclined),
      ]
      try database.run("INSERT INTO apps VALUES (?, ?, ?, ?)", key + values)
    }
  }

  // MARK: Attachments

  mutating func store(_ attachment: Vault.Attachment) throws(VaultError) {
    switch attachment {
    case .secret(let sealed, let id):
      try replaceSecret(of: id, with: sealed)
    case .trustedPrints(let prints):
      try replaceTrustedPrints(with: prints)
    case .passkey(let change):
      try change.apply(for: owner, in: database)
      if change.erasesSecret {
        hasErasedSecret = true
      }
    }
  }

  private mutating func replaceSecret(
    of id: CredentialID,
    with sealed: Sealed
  ) throws(VaultError) {
    try eraseSecret(of: id)
    let key = CredentialRow.primaryKey(of: id, for: owner)
    let values = [
      DatabaseValue(sealed.box),
      DatabaseValue(sealed.wrappedKey),
    ]
    try database.run("INSERT INTO secrets VALUES (?, ?, ?, ?, ?)", key + values)
  }

  private func replaceTrustedPrints(with prints: [TrustedPrint]) throws(VaultError) {
    try database.run("DELETE FROM trusted_prints WHERE user = ?", [userName])
    for print in prints {
      let values = [
        userName,
        .text(print.finger.rawValue),
        .blob(print.digest),
      ]
      try database.run("INSERT INTO trusted_prints VALUES (?, ?, ?)", values)
    }
  }
}

extension Dictionary where Value: Equatable {
  /// The keys that were added, changed or removed.
  fileprivate func keys(differingFrom old: Self) -> [Key] {
    // This comparison costs nothing if the two still share their storage.
    if self == old { return [] }
    let addedOrChanged = keys.filter { self[$0] != old[$0] }
    let removed = old.keys.filter { self[$0] == nil }
    return addedOrChanged + removed
  }
}
