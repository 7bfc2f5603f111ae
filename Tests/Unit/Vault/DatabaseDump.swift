import FingerKeyTestSupport

@testable import FingerKeyVault

/// Everything that a database contains: its format, its tables and their rows.
struct DatabaseDump: Equatable {
  typealias Rows = [ArraySlice<DatabaseValue>]

  let format: Rows
  let integrityCheck: Rows
  let definitions: Rows
  let rowsByTable: [String: Rows]

  /// Reads a copy of the folder, because opening a database also recovers it from a crash.
  init(of folder: Folder) throws {
    let copy = try folder.makeCopy()
    defer { extendLifetime(copy) }
    let database = try Database(path: copy["state.db"])
    func select(_ query: String) throws -> Rows {
      try database.run(query).map(\.columns)
    }

    format = try select("PRAGMA user_version")
    integrityCheck = try select("PRAGMA integrity_check")
    definitions = try select("SELECT name, sql FROM sqlite_master ORDER BY name")

    var rowsByTable: [String: Rows] = [:]
    for var row in try database.run("SELECT name FROM sqlite_master WHERE type = 'table'") {
      let table = try row.readText()
      rowsByTable[table] = try select("SELECT * FROM \(table)")
    }
    self.rowsByTable = rowsByTable
  }
}
