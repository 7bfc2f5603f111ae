/// A value in `BusDetails`. A flag is kept as the number 0 or 1.
enum BusDetailValue {
  case text(Bytes)
  case number(UInt32)
  /// An array of dictionaries, or a single one.
  case dictionaries([BusDetails])
}

/// The entries of a received `a{sv}` that have a type which the module uses.
struct BusDetails {
  private var entries: [(key: Bytes, value: BusDetailValue)] = []

  mutating func add(_ value: BusDetailValue, for key: Bytes) {
    entries.append((key, value))
  }

  func text(_ key: ResultKey) -> Bytes? {
    guard case .text(let text) = value(for: key) else { return nil }
    return text
  }

  func number(_ key: ResultKey) -> UInt32? {
    guard case .number(let number) = value(for: key) else { return nil }
    return number
  }

  func dictionaries(_ key: ResultKey) -> [BusDetails] {
    guard case .dictionaries(let dictionaries) = value(for: key) else { return [] }
    return dictionaries
  }

  /// All entries that are texts.
  var texts: [(key: Bytes, text: Bytes)] {
    entries.compactMap { entry in
      guard case .text(let text) = entry.value else { return nil }
      return (entry.key, text)
    }
  }

  /// The reason for a refusal or an interruption.
  var reason: Reason? {
    text(.reason).map(Reason.init(name:))
  }

  /// Whether a flag is present and true.
  func isSet(_ key: ResultKey) -> Bool {
    guard let number = number(key) else { return false }
    return number != 0
  }

  private func value(for key: ResultKey) -> BusDetailValue? {
    let entry = entries.first { $0.key.equals(key.rawValue) }
    return entry?.value
  }
}
