// The tests compile this file too, so it must not use the module's other files.

#if hasFeature(Embedded)
  import CFingerKeyPAMModule
#else
  import Glibc
#endif

/// A password that is being typed. Its memory never moves, and is wiped when the line is freed.
final class TypedLine {
  /// PAM's own limit for an answer. Further bytes are dropped, as the hosts' own prompts drop them.
  static let limit: Int = 511
  /// The last byte is always zero, and ends the C string.
  private static let capacity: Int = limit + 1

  private let storage: UnsafeMutablePointer<CChar>
  private var count: Int = 0

  init() {
    storage = .allocate(capacity: Self.capacity)
    storage.initialize(repeating: 0, count: Self.capacity)
  }

  deinit {
    explicit_bzero(storage, Self.capacity)
    storage.deallocate()
  }

  var isEmpty: Bool {
    count == 0
  }

  /// Adds the next byte from the terminal, unless that byte ends the line.
  ///
  /// - Returns: Whether the byte ends the line.
  func add(_ byte: UInt8) -> Bool {
    if byte == UInt8(ascii: "\n") { return true }
    // A terminal in raw mode sends a carriage return for Enter.
    if byte == UInt8(ascii: "\r") { return true }
    if count < Self.limit {
      storage[count] = CChar(truncatingIfNeeded: byte)
      count += 1
    }
    return false
  }

  /// Calls `body` with the text. The pointer must not be kept after `body` returns.
  func withCString(_ body: (UnsafePointer<CChar>) -> Void) {
    withExtendedLifetime(self) {
      body(storage)
    }
  }
}
