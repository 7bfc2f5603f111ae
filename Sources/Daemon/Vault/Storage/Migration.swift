/// Changes a database from one format to the next.
struct Migration: Sendable {
  /// SQL statements, which run in this order. None may begin or end a transaction.
  let steps: [String]
}
