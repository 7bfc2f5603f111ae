import FingerKeyCore

// Every part of a secret is a secret too, so that no copy stays in memory that is not wiped.

extension Secret {
  /// Builds a secret from the bytes that `produce` appends. Bytes beyond `limit` are dropped.
  convenience init(limit: Int, produce: (_ append: (UInt8) -> Void) -> Void) {
    self.init(capacity: limit) { buffer in
      var filled = 0
      produce { byte in
        guard filled < buffer.count else { return }
        buffer[filled] = byte
        filled += 1
      }
      return filled
    }
  }

  /// The byte at `index`, or nil if there is none.
  func byte(at index: Int) -> UInt8? {
    withBytes { $0.indices.contains(index) ? $0[index] : nil }
  }

  func starts(with prefix: some Sequence<UInt8>) -> Bool {
    withBytes { $0.starts(with: prefix) }
  }

  /// What comes before and after the first `separator`, or nil if there is none.
  func split(atFirst separator: UInt8) -> (before: Secret, after: Secret)? {
    guard let index = withBytes({ $0.firstIndex(of: separator) }) else { return nil }
    return (part(0..<index), part(index + 1..<count))
  }

  func split(atEach separator: UInt8) -> [Secret] {
    withBytes { bytes in
      bytes.split(separator: separator, omittingEmptySubsequences: false).map { Secret($0) }
    }
  }
}
