extension [UInt8] {
  /// Puts each value in the place of its name. A value is copied byte for byte, and names in it have no meaning.
  func replacing(placeholders: [(name: [UInt8], value: [UInt8])]) -> [UInt8] {
    var rest = self[...]
    var result: [UInt8] = []
    while let byte = rest.first {
      if let placeholder = placeholders.first(where: { rest.starts(with: $0.name) }) {
        result += placeholder.value
        rest = rest.dropFirst(placeholder.name.count)
      } else {
        result.append(byte)
        rest = rest.dropFirst()
      }
    }
    return result
  }
}
