#if hasFeature(Embedded)
  import CFingerKeyPAMModule
#else
  import Glibc
#endif

/// A password as it is being typed, in memory that never moves and is wiped.
final class TypedLine {
  /// PAM's own limit for an answer. Bytes past it are dropped, as the hosts' prompts drop them.
  static let limit: Int = 511

  private let storage: UnsafeMutablePointer<CChar> = .allocate(capacity: limit + 1)
  private var count: Int = 0

  init() { storage.initialize(repeating: 0, count: Self.limit + 1) }

  deinit {
    explicit_bzero(storage, Self.limit + 1)
    storage.deallocate()
  }

  var isEmpty: Bool { count == 0 }

  /// Takes the next byte from the terminal. True if it ends the line; a terminal in raw mode sends a carriage return.
  func take(_ byte: UInt8) -> Bool {
    if byte == UInt8(ascii: "\n") || byte == UInt8(ascii: "\r") { return true }
    if count < Self.limit {
      storage[count] = CChar(truncatingIfNeeded: byte)
      count += 1
    }
    return false
  }

  /// Lends the text. It must not be kept past `body`.
  func withCString(_ body: (UnsafePointer<CChar>) -> Void) {
    withExtendedLifetime(self) { body(storage) }
  }
}
