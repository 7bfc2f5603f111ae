/// A value in a row, or the value for a statement's `?`. It never becomes part of the SQL text.
enum DatabaseValue: Equatable {
  case null
  case integer(Int)
  case text(String)
  case blob([UInt8])

  init(_ number: Int?) {
    self = number.map(Self.integer) ?? .null
  }

  init(_ text: String?) {
    self = text.map(Self.text) ?? .null
  }

  init(_ bytes: [UInt8]?) {
    self = bytes.map(Self.blob) ?? .null
  }

  init(_ flag: Bool) {
    self = .integer(flag ? 1 : 0)
  }

  /// A duration is stored in whole milliseconds.
  init(_ duration: Duration?) {
    guard let duration else {
      self = .null
      return
    }
    let milliseconds = duration / .milliseconds(1)
    self = .integer(Int(milliseconds))
  }
}
