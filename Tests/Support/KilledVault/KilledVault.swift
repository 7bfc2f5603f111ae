import CFingerKeySQLite
import FingerKeyVault
import Glibc

/// A program for the migration tests: `FingerKeyKilledVault DIRECTORY MACHINE-ID COUNT`.
///
/// It opens the vault as the service does, and lets COUNT SQL statements run. It then prints the next
/// statement and kills itself. If there is no next statement, it exits with status 0.
/// It watches the statements through SQLite's tracing, so the vault needs no hook for tests.
@main
enum KilledVault {
  private typealias ExtensionEntryPoint = @convention(c) (OpaquePointer?) -> CInt
  private typealias UntypedFunction = @convention(c) () -> Void

  // SAFETY: the program has only one thread.
  nonisolated(unsafe) private static var statementsLeft: Int = 0

  static func main() throws {
    let arguments = CommandLine.arguments
    guard arguments.count == 4 else { exit(EXIT_FAILURE) }
    guard let count = Int(arguments[3]) else { exit(EXIT_FAILURE) }
    statementsLeft = count
    traceEveryConnection()
    _ = try Vault(directory: arguments[1], machineID: arguments[2])
  }

  private static func traceEveryConnection() {
    let entryPoint: ExtensionEntryPoint = { connection in
      KilledVault.trace(connection)
    }
    // SAFETY: SQLite declares the entry point without parameters, but passes the connection first.
    sqlite3_auto_extension(unsafeBitCast(entryPoint, to: UntypedFunction.self))
  }

  private static func trace(_ connection: OpaquePointer?) -> CInt {
    sqlite3_trace_v2(
      connection,
      UInt32(SQLITE_TRACE_STMT),
      { _, _, statement, _ in
        KilledVault.willRun(OpaquePointer(statement))
        return SQLITE_OK
      },
      nil)
  }

  private static func willRun(_ statement: OpaquePointer?) {
    if statementsLeft > 0 {
      statementsLeft -= 1
      return
    }
    // A small transaction stays in memory until its commit. This writes its pages to the disk, as
    // SQLite does during a large one, so that the next process has something to discard.
    sqlite3_db_cacheflush(sqlite3_db_handle(statement))
    if let sql = sqlite3_sql(statement) {
      write(STDOUT_FILENO, sql, strlen(sql))
    }
    raise(SIGKILL)
  }
}
