/// Reads a row from left to right. Each `read` method consumes one column.
///
/// A missing column, or a value of the wrong type or size, means that the database is damaged.
struct DatabaseRow {
  /// Counts and dates are far below this limit, so sums of them cannot overflow.
  private static let largestMagnitude: Int = 1 << 48

  /// The columns that have not been read yet.
  private(set) var columns: ArraySlice<DatabaseValue>

  /// Unwraps a value that a valid row always has.
  static func required<Value>(_ value: Value?) throws(VaultError) -> Value {
    guard let value else { throw .damaged }
    return value
  }

  // MARK: Columns that may be NULL

  mutating func readOptionalInteger() throws(VaultError) -> Int? {
    let value = try readValue()
    if value == .null { return nil }
    guard case .integer(let number) = value else { throw .damaged }
    guard number.magnitude <= Self.largestMagnitude else { throw .damaged }
    return number
  }

  mutating func readOptionalDuration() throws(VaultError) -> Duration? {
    guard let milliseconds = try readOptionalInteger() else { return nil }
    return .milliseconds(milliseconds)
  }

  mutating func readOptionalText() throws(VaultError) -> String? {
    let value = try readValue()
    if value == .null { return nil }
    guard case .text(let text) = value else { throw .damaged }
    return text
  }

  mutating func readOptionalBlob() throws(VaultError) -> [UInt8]? {
    let value = try readValue()
    if value == .null { return nil }
    guard case .blob(let bytes) = value else { throw .damaged }
    return bytes
  }

  // MARK: Columns that must have a value

  mutating func readInteger() throws(VaultError) -> Int {
    try Self.required(readOptionalInteger())
  }

  /// Reads an integer that must not be negative.
  mutating func readCount() throws(VaultError) -> Int {
    let count = try readInteger()
    guard count >= 0 else { throw .damaged }
    return count
  }

  mutating func readFlag() throws(VaultError) -> Bool {
    try readInteger() != 0
  }

  mutating func readText() throws(VaultError) -> String {
    try Self.required(readOptionalText())
  }

  mutating func readBlob() throws(VaultError) -> [UInt8] {
    try Self.required(readOptionalBlob())
  }

  private mutating func readValue() throws(VaultError) -> DatabaseValue {
    try Self.required(columns.popFirst())
  }
}
