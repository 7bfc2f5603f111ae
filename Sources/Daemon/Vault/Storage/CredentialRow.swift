import FingerKeyCore
import FingerKeyPolicy

/// Converts between a credential and its rows in the tables `credentials` and `credential_details`.
enum CredentialRow {
  /// The order in which the functions below write and read values. The first two are the id.
  static let columns: [String] = [
    "kind",
    "app",
    "revoked",
    "machine",
    "enrollment",
    "password",
    "created",
    "last_used",
    "lifetime",
    "idle",
    "account",
    "protection",
    "allows_password",
    "public_key",
    "lasting",
    "suspended",
  ]

  static let detailColumns: [String] = [
    "enrollment_after_restore",
    "accepted_boot_date",
    "created_boot",
    "created_uptime_ms",
    "created_date",
    "used_boot",
    "used_uptime_ms",
    "used_date",
    "steady_boot",
    "steady_uptime_ms",
    "steady_date",
  ]

  /// Each row has `columns`, then `detailColumns`.
  static let selectAll: String = """
    SELECT \(SQLList.names(columns + detailColumns))
    FROM credentials LEFT JOIN credential_details USING (user, kind, app) WHERE user = ?
    """

  static let store: String = """
    INSERT OR REPLACE INTO credentials (user, \(SQLList.names(columns)))
    VALUES (?, \(SQLList.placeholders(for: columns)))
    """

  static let storeDetails: String = """
    INSERT OR REPLACE INTO credential_details (user, kind, app, \(SQLList.names(detailColumns)))
    VALUES (?, ?, ?, \(SQLList.placeholders(for: detailColumns)))
    """

  // MARK: Writing

  /// The values of `user`, `kind` and `app`, which identify a credential in each of its tables.
  static func primaryKey(of id: CredentialID, for owner: Owner) -> [DatabaseValue] {
    [
      .text(owner.name),
      .text(id.kind.rawValue),
      .text(id.app?.name ?? ""),
    ]
  }

  /// The values of the `columns` that follow the id.
  static func values(of record: CredentialRecord) -> [DatabaseValue] {
    [
      DatabaseValue(record.revocation?.rawValue),
      DatabaseValue(record.binding?.machine),
      DatabaseValue(record.binding?.enrollment),
      DatabaseValue(record.binding?.password),
      DatabaseValue(record.created),
      DatabaseValue(record.lastUsed),
      DatabaseValue(record.lifetime),
      DatabaseValue(record.isIdle),
      DatabaseValue(record.account),
      DatabaseValue(record.protection?.rawValue),
      DatabaseValue(record.allowsPassword),
      DatabaseValue(record.publicKey),
      DatabaseValue(record.isLasting),
      DatabaseValue(record.suspension?.rawValue),
    ]
  }

  static func detailValues(of record: CredentialRecord) -> [DatabaseValue] {
    var values = [
      DatabaseValue(record.enrollmentAfterRestore),
      DatabaseValue(record.clocks.acceptedBootDate),
    ]
    values += momentValues(of: record.clocks.created)
    values += momentValues(of: record.clocks.lastUsed)
    values += momentValues(of: record.clocks.steadySince)
    return values
  }

  private static func momentValues(of moment: Moment?) -> [DatabaseValue] {
    [
      DatabaseValue(moment?.boot),
      DatabaseValue(moment?.uptime),
      DatabaseValue(moment?.date),
    ]
  }

  // MARK: Reading

  /// Reads the columns `kind` and `app`.
  static func readID(from row: inout DatabaseRow) throws(VaultError) -> CredentialID {
    let kindName = try row.readText()
    let appName = try row.readText()
    guard let kind = StoredKind(rawValue: kindName) else { throw .damaged }
    switch kind.rules.scope {
    case .user:
      return CredentialID(kind, nil)
    case .app:
      guard let app = try? AppID(validating: appName) else { throw .damaged }
      return CredentialID(kind, app)
    }
  }

  /// Reads the `columns` that follow the id, and then the `detailColumns`.
  static func readRecord(from row: inout DatabaseRow) throws(VaultError) -> CredentialRecord {
    var record = try readStateAndCreationDate(from: &row)
    record.lastUsed = try row.readInteger()
    record.lifetime = try row.readOptionalInteger()
    record.isIdle = try row.readFlag()
    record.account = try row.readOptionalText()
    let protectionName = try row.readOptionalText()
    record.protection = protectionName.flatMap(Protection.init(rawValue:))
    record.allowsPassword = try row.readFlag()
    record.publicKey = try row.readOptionalBlob()
    record.isLasting = try row.readFlag()
    if let reasonName = try row.readOptionalText() {
      guard let reason = Reason(rawValue: reasonName) else { throw .damaged }
      record.suspension = reason
    }

    record.enrollmentAfterRestore = try row.readOptionalBlob()
    record.clocks.acceptedBootDate = try row.readOptionalInteger()
    record.clocks.created = try readMoment(from: &row)
    record.clocks.lastUsed = try readMoment(from: &row)
    record.clocks.steadySince = try readMoment(from: &row)
    return record
  }

  private static func readStateAndCreationDate(
    from row: inout DatabaseRow
  ) throws(VaultError) -> CredentialRecord {
    let reasonName = try row.readOptionalText()
    let machine = try row.readOptionalBlob()
    let enrollment = try row.readOptionalBlob()
    let password = try row.readOptionalBlob()
    let created = try row.readInteger()

    if let reasonName {
      guard let reason = Reason(rawValue: reasonName) else { throw .damaged }
      return CredentialRecord(.revoked(reason), created: created)
    }
    guard let machine else { throw .damaged }
    guard let enrollment else { throw .damaged }
    let binding = Binding(
      machine: machine,
      enrollment: enrollment,
      password: password)
    return CredentialRecord(.bound(binding), created: created)
  }

  private static func readMoment(from row: inout DatabaseRow) throws(VaultError) -> Moment? {
    let boot = try row.readOptionalText()
    let uptime = try row.readOptionalDuration()
    let date = try row.readOptionalInteger()
    guard let boot else { return nil }
    guard let uptime else { throw .damaged }
    guard let date else { throw .damaged }
    return Moment(date: date, boot: boot, uptime: uptime)
  }
}
