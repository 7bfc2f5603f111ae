import FingerKeyProtocol

/// Converts between a passkey and its row in the table `passkeys`.
enum PasskeyRow {
  /// The order in which the functions below write and read values.
  static let columns: [String] = [
    "id",
    "site",
    "user_handle",
    "account",
    "display_name",
    "discoverable",
    "protection_level",
    "public_key",
    "created",
    "last_used",
    "box",
    "wrapped_key",
  ]

  static let selectAll: String = """
    SELECT \(SQLList.names(columns)) FROM passkeys WHERE user = ? ORDER BY site, number DESC
    """

  static let selectOfSite: String = """
    SELECT \(SQLList.names(columns)) FROM passkeys WHERE user = ? AND site = ? ORDER BY number DESC
    """

  static let insert: String = """
    INSERT INTO passkeys (user, \(SQLList.names(columns))) VALUES (?, \(SQLList.placeholders(for: columns)))
    """

  static func values(of passkey: StoredPasskey) -> [DatabaseValue] {
    let details = passkey.details
    return [
      .blob(details.id),
      .text(details.site),
      details.userHandle.isEmpty ? .null : .blob(details.userHandle),
      .text(details.account),
      .text(details.displayName),
      DatabaseValue(details.isDiscoverable),
      .integer(details.protectionLevel),
      .blob(details.point),
      .integer(details.created),
      .integer(details.lastUsed),
      .blob(passkey.sealed.box),
      DatabaseValue(passkey.sealed.wrappedKey),
    ]
  }

  static func read(from row: inout DatabaseRow) throws(VaultError) -> StoredPasskey {
    let id = try row.readBlob()
    var details = PasskeyPayload(id: id, site: try row.readText())
    details.userHandle = try row.readOptionalBlob() ?? []
    details.account = try row.readText()
    details.displayName = try row.readText()
    details.isDiscoverable = try row.readFlag()
    details.protectionLevel = try row.readCount()
    details.point = try row.readBlob()
    details.created = try row.readInteger()
    details.lastUsed = try row.readInteger()
    let box = try row.readBlob()
    return StoredPasskey(details: details, sealed: Sealed(box: box, wrappedKey: try row.readOptionalBlob()))
  }
}
