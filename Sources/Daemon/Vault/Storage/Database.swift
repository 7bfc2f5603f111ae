internal import CFingerKeySQLite
import FingerKeyMessages

/// A value in a row, or for a statement's `?`. Text never becomes part of a statement.
enum Column: Equatable {
  case null
  case integer(Int)
  case text(String)
  case blob([UInt8])

  init(_ number: Int?) { self = number.map(Column.integer) ?? .null }
  init(_ text: String?) { self = text.map(Column.text) ?? .null }
  init(_ bytes: [UInt8]?) { self = bytes.map(Column.blob) ?? .null }
  init(_ flag: Bool) { self = .integer(flag ? 1 : 0) }
}

/// Reads a row from left to right. A value of the wrong type or size means that the file is damaged.
struct DatabaseRow {
  var columns: ArraySlice<Column>

  /// Counts and dates are far below this, so that sums of them cannot overflow.
  private static let largest: Int = 1 << 48

  mutating func integerOrNil() throws(VaultError) -> Int? {
    try next { if case .integer(let value) = $0, (-Self.largest...Self.largest).contains(value) { value } else { nil } }
  }
  mutating func textOrNil() throws(VaultError) -> String? { try next { if case .text(let v) = $0 { v } else { nil } } }
  mutating func blobOrNil() throws(VaultError) -> [UInt8]? { try next { if case .blob(let v) = $0 { v } else { nil } } }

  mutating func integer() throws(VaultError) -> Int { try Self.required(integerOrNil()) }
  mutating func count() throws(VaultError) -> Int { try Self.required(integerOrNil().flatMap { $0 < 0 ? nil : $0 }) }
  mutating func flag() throws(VaultError) -> Bool { try integer() != 0 }
  mutating func text() throws(VaultError) -> String { try Self.required(textOrNil()) }
  mutating func blob() throws(VaultError) -> [UInt8] { try Self.required(blobOrNil()) }

  static func required<Value>(_ value: Value?) throws(VaultError) -> Value {
    guard let value else { throw .damaged }
    return value
  }

  private mutating func next<Value>(_ read: (Column) -> Value?) throws(VaultError) -> Value? {
    let column = try Self.required(columns.popFirst())
    return column == .null ? nil : try Self.required(read(column))
  }
}

/// One SQLite connection.
final class Database {
  private var handle: OpaquePointer?
  private var statements: [String: OpaquePointer] = [:]

  init(path: String) throws(VaultError) {
    try check(sqlite3_open_v2(path, &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nil))
  }

  deinit {
    for statement in statements.values { sqlite3_finalize(statement) }
    sqlite3_close(handle)
  }

  /// Runs several statements that take no values.
  func execute(_ script: String) throws(VaultError) { try check(sqlite3_exec(handle, script, nil, nil, nil)) }

  @discardableResult
  func run(_ sql: String, _ values: [Column] = []) throws(VaultError) -> [DatabaseRow] {
    var statement = statements[sql]
    if statement == nil { try check(sqlite3_prepare_v2(handle, sql, -1, &statement, nil)) }
    statements[sql] = statement
    defer {
      sqlite3_reset(statement)
      sqlite3_clear_bindings(statement)
    }
    for (value, index) in zip(values, CInt(1)...) { try check(bind(value, to: statement, at: index)) }
    var rows: [DatabaseRow] = []
    while true {
      let status = sqlite3_step(statement)
      if status == SQLITE_DONE { return rows }
      if status != SQLITE_ROW { throw failure(status) }
      rows.append(
        DatabaseRow(columns: (0..<sqlite3_column_count(statement)).map { column(of: statement, at: $0) }[...]))
    }
  }

  /// All of `body` is stored, or none of it. Unless it is `durable`, a power cut may still take it back.
  func transaction(durable: Bool, _ body: () throws(VaultError) -> Void) throws(VaultError) {
    try execute("PRAGMA synchronous = \(durable ? "FULL" : "NORMAL"); BEGIN IMMEDIATE")
    do {
      try body()
      try run("COMMIT")
    } catch {
      try? execute("ROLLBACK")
      throw error
    }
  }

  private func bind(_ value: Column, to statement: OpaquePointer?, at index: CInt) -> CInt {
    let copy = unsafeBitCast(-1, to: sqlite3_destructor_type.self)  // SQLITE_TRANSIENT
    return switch value {
    case .null: sqlite3_bind_null(statement, index)
    case .integer(let number): sqlite3_bind_int64(statement, index, Int64(number))
    case .text(let text): sqlite3_bind_text(statement, index, text, CInt(clamping: text.utf8.count), copy)
    case .blob(let bytes): sqlite3_bind_blob(statement, index, bytes, CInt(clamping: bytes.count), copy)
    }
  }

  private func column(of statement: OpaquePointer?, at index: CInt) -> Column {
    let type = sqlite3_column_type(statement, index)
    if type == SQLITE_NULL { return .null }
    if type == SQLITE_INTEGER { return .integer(Int(clamping: sqlite3_column_int64(statement, index))) }
    let start = sqlite3_column_blob(statement, index)
    let bytes = UnsafeRawBufferPointer(
      start: start, count: start == nil ? 0 : Int(sqlite3_column_bytes(statement, index)))
    return type == SQLITE_TEXT ? .text(String(decoding: bytes, as: UTF8.self)) : .blob(Array(bytes))
  }

  private func check(_ status: CInt) throws(VaultError) {
    guard status == SQLITE_OK else { throw failure(status) }
  }

  private func failure(_ status: CInt) -> VaultError {
    [SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR, SQLITE_CONSTRAINT].contains(status)
      ? .damaged : VaultError(StateMessage.databaseUnusable(error: String(cString: sqlite3_errstr(status))))
  }
}
