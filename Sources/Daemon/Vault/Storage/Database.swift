internal import CFingerKeySQLite
import FingerKeyMessages
import FingerKeySystem

/// One SQLite connection.
final class Database {
  private var handle: OpaquePointer?
  /// Each statement is prepared once. The key is its SQL text.
  private var preparedStatements: [String: OpaquePointer] = [:]
  /// Whether an earlier process ended without merging its write-ahead log into the database.
  private let foundWriteAheadLog: Bool

  /// Opens the database, and creates an empty one if there is none.
  init(path: String) throws(VaultError) {
    foundWriteAheadLog = File.exists(at: path + "-wal")
    let flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
    let status = sqlite3_open_v2(path, &handle, flags, nil)
    try Self.requireSuccess(status)
  }

  deinit {
    for statement in preparedStatements.values {
      sqlite3_finalize(statement)
    }
    sqlite3_close(handle)
  }

  /// Runs one or more statements that take no values.
  func execute(_ script: String) throws(VaultError) {
    let status = sqlite3_exec(handle, script, nil, nil, nil)
    try Self.requireSuccess(status)
  }

  /// Runs one statement with `values` for its placeholders, and returns the rows that it gives.
  @discardableResult
  func run(
    _ sql: String,
    _ values: [DatabaseValue] = []
  ) throws(VaultError) -> [DatabaseRow] {
    let statement = try prepare(sql)
    defer {
      sqlite3_reset(statement)
      sqlite3_clear_bindings(statement)
    }
    // SQLite numbers placeholders from 1.
    for (value, index) in zip(values, CInt(1)...) {
      let status = Self.bind(value, to: statement, at: index)
      try Self.requireSuccess(status)
    }

    var rows: [DatabaseRow] = []
    while true {
      let status = sqlite3_step(statement)
      if status == SQLITE_DONE { return rows }
      guard status == SQLITE_ROW else { throw Self.error(for: status) }
      rows.append(Self.currentRow(of: statement))
    }
  }

  /// Stores all that `body` writes, or none of it. Unless it is `durable`, a power cut may undo it.
  func transaction(
    durable: Bool,
    _ body: () throws(VaultError) -> Void
  ) throws(VaultError) {
    if durable {
      try execute("PRAGMA synchronous = FULL; BEGIN IMMEDIATE")
    } else {
      try execute("PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE")
    }
    do {
      try body()
      try run("COMMIT")
    } catch {
      try? execute("ROLLBACK")
      throw error
    }
  }

  /// Makes a connection that has only read leave the files as it found them.
  ///
  /// When SQLite closes a database, it merges the write-ahead log into it and deletes the log. That
  /// is right for the empty log that SQLite creates on opening, but not for one that was there.
  func leaveFilesUnchangedOnClose() {
    guard foundWriteAheadLog else { return }
    fingerkey_sqlite3_skip_checkpoint_on_close(handle)
  }

  // MARK: Statements

  private func prepare(_ sql: String) throws(VaultError) -> OpaquePointer? {
    if let statement = preparedStatements[sql] { return statement }
    let readToEnd: CInt = -1
    var statement: OpaquePointer?
    let status = sqlite3_prepare_v2(handle, sql, readToEnd, &statement, nil)
    try Self.requireSuccess(status)
    preparedStatements[sql] = statement
    return statement
  }

  private static func bind(
    _ value: DatabaseValue,
    to statement: OpaquePointer?,
    at index: CInt
  ) -> CInt {
    // This is SQLITE_TRANSIENT, which Swift does not import. It makes SQLite copy the bytes.
    let transient = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
    switch value {
    case .null:
      return sqlite3_bind_null(statement, index)
    case .integer(let number):
      return sqlite3_bind_int64(statement, index, Int64(number))
    case .text(let text):
      let size = CInt(clamping: text.utf8.count)
      return sqlite3_bind_text(statement, index, text, size, transient)
    case .blob(let bytes):
      let size = CInt(clamping: bytes.count)
      return sqlite3_bind_blob(statement, index, bytes, size, transient)
    }
  }

  private static func currentRow(of statement: OpaquePointer?) -> DatabaseRow {
    let indices = 0..<sqlite3_column_count(statement)
    let values = indices.map { value(of: statement, at: $0) }
    return DatabaseRow(columns: values[...])
  }

  private static func value(of statement: OpaquePointer?, at index: CInt) -> DatabaseValue {
    switch sqlite3_column_type(statement, index) {
    case SQLITE_NULL:
      return .null
    case SQLITE_INTEGER:
      let number = sqlite3_column_int64(statement, index)
      return .integer(Int(clamping: number))
    case SQLITE_TEXT:
      let bytes = borrowBytes(of: statement, at: index)
      return .text(String(decoding: bytes, as: UTF8.self))
    default:
      let bytes = borrowBytes(of: statement, at: index)
      return .blob(Array(bytes))
    }
  }

  /// SAFETY: SQLite owns the bytes, and they are valid only until the statement moves on.
  private static func borrowBytes(
    of statement: OpaquePointer?,
    at index: CInt
  ) -> UnsafeRawBufferPointer {
    guard let start = sqlite3_column_blob(statement, index) else {
      return UnsafeRawBufferPointer(start: nil, count: 0)
    }
    let count = sqlite3_column_bytes(statement, index)
    return UnsafeRawBufferPointer(start: start, count: Int(count))
  }

  // MARK: Errors

  private static func requireSuccess(_ status: CInt) throws(VaultError) {
    guard status == SQLITE_OK else { throw error(for: status) }
  }

  private static func error(for status: CInt) -> VaultError {
    switch status {
    case SQLITE_CORRUPT, SQLITE_NOTADB:
      return .damaged
    case SQLITE_ERROR, SQLITE_CONSTRAINT:
      // Our statements are fixed, so the tables or their rows are not what the format says.
      return .damaged
    default:
      let description = String(cString: sqlite3_errstr(status))
      return VaultError(StateMessage.databaseUnusable(error: description))
    }
  }
}
