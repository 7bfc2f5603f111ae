extension CBOR {
  /// How deeply arrays and maps may nest. CTAP's own messages need four levels.
  package static let depthLimit: Int = 6

  /// Decodes exactly one item. Its size in memory is at most proportional to the input.
  ///
  /// It fails for bytes after the item, too deep a nesting, a repeated key, a tag, or an indefinite length.
  package init?(decoding bytes: ArraySlice<UInt8>) {
    var input = bytes
    guard let value = Self.read(from: &input, levelsLeft: Self.depthLimit), input.isEmpty else { return nil }
    self = value
  }

  private static func read(from input: inout ArraySlice<UInt8>, levelsLeft: Int) -> CBOR? {
    switch CBORToken.read(from: &input) {
    case .value(let value):
      return value
    case .arrayStart(let count):
      guard levelsLeft > 0 else { return nil }
      return readArray(count: count, from: &input, levelsLeft: levelsLeft - 1)
    case .mapStart(let count):
      guard levelsLeft > 0 else { return nil }
      return readMap(count: count, from: &input, levelsLeft: levelsLeft - 1)
    case .forbidden, nil:
      return nil
    }
  }

  /// Each element uses up input, so a count that is too high fails when that ends.
  private static func readArray(count: Int, from input: inout ArraySlice<UInt8>, levelsLeft: Int) -> CBOR? {
    var elements: [CBOR] = []
    for _ in 0..<count {
      guard let element = read(from: &input, levelsLeft: levelsLeft) else { return nil }
      elements.append(element)
    }
    return .array(elements)
  }

  private static func readMap(count: Int, from input: inout ArraySlice<UInt8>, levelsLeft: Int) -> CBOR? {
    var entries: [CBOR: CBOR] = [:]
    for _ in 0..<count {
      guard let key = read(from: &input, levelsLeft: 0) else { return nil }
      guard let value = read(from: &input, levelsLeft: levelsLeft) else { return nil }
      let earlierValue = entries.updateValue(value, forKey: key)
      guard earlierValue == nil else { return nil }
    }
    return .map(entries)
  }
}
