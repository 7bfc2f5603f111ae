extension Secret {
  package convenience init(joining parts: [Secret]) {
    let size = parts.map(\.count).reduce(0, +)
    self.init(capacity: size) { buffer in
      var filled = 0
      for part in parts {
        let freeSpace = UnsafeMutableRawBufferPointer(rebasing: buffer[filled...])
        part.withBytes { freeSpace.copyMemory(from: $0) }
        filled += part.count
      }
      return filled
    }
  }

  /// The bytes of the range that exist.
  package func part(_ range: Range<Int>) -> Secret {
    withBytes { Secret($0[range.clamped(to: $0.indices)]) }
  }
}
