/// Builds the comma-separated parts of a statement. The column names are always our own constants.
enum SQLList {
  /// For example `a, b`.
  static func names(_ columns: [String]) -> String {
    columns.joined(separator: ", ")
  }

  /// For example `?, ?`.
  static func placeholders(for columns: [String]) -> String {
    let placeholders = columns.map { _ in "?" }
    return placeholders.joined(separator: ", ")
  }

  /// For example `a = excluded.a, b = excluded.b`, which follows `ON CONFLICT DO UPDATE SET`.
  static func updates(of columns: [String]) -> String {
    let updates = columns.map { "\($0) = excluded.\($0)" }
    return updates.joined(separator: ", ")
  }
}
