import Glibc

/// Bytes that are wiped when the last reference goes, and that never show in a description or a log.
public final class Secret: @unchecked Sendable, Equatable, CustomStringConvertible, CustomReflectable {
  // SAFETY: written only during init, so sharing it between threads is safe.
  private let storage: UnsafeMutableRawBufferPointer
  public private(set) var count: Int = 0

  /// Lets `fill` write straight into the secret's own memory, and keeps as many bytes as it returns.
  public init<Failure>(
    capacity: Int, fill: (UnsafeMutableRawBufferPointer) throws(Failure) -> Int
  ) throws(Failure) {
    storage = .allocate(byteCount: max(capacity, 0), alignment: 1)
    storage.initializeMemory(as: UInt8.self, repeating: 0)
    count = min(max(try fill(storage), 0), storage.count)
  }

  /// Copies `bytes`. Wiping the original is up to the caller.
  public convenience init(_ bytes: some Collection<UInt8>) {
    self.init(capacity: bytes.count) { buffer in
      buffer.copyBytes(from: bytes)
      return buffer.count
    }
  }

  /// Copies the text's UTF-8. A `String` cannot be wiped, so prefer bytes where you have them.
  public convenience init(_ text: String) { self.init(text.utf8) }

  deinit {
    if let start = storage.baseAddress { explicit_bzero(start, storage.count) }
    storage.deallocate()
  }

  public var isEmpty: Bool { count == 0 }

  /// Lends the bytes. They must not be kept past `body`.
  public func withBytes<Result, Failure>(
    _ body: (UnsafeRawBufferPointer) throws(Failure) -> Result
  ) throws(Failure) -> Result {
    defer { extendLifetime(self) }
    return try body(UnsafeRawBufferPointer(rebasing: storage[..<count]))
  }

  /// A copy as UTF-8 text, which nothing will wipe.
  public func revealText() -> String { withBytes { String(decoding: $0, as: UTF8.self) } }

  public var description: String { "<secret>" }
  public var customMirror: Mirror { Mirror(self, children: []) }

  /// Takes the same time wherever two secrets of one length differ.
  public static func == (left: Secret, right: Secret) -> Bool {
    left.count == right.count
      && left.withBytes { one in right.withBytes { other in zip(one, other).reduce(0) { $0 | ($1.0 ^ $1.1) } } } == 0
  }
}

// These let modules with strict memory safety work with a secret without touching a pointer.
extension Secret {
  /// Bytes from the system's random number generator.
  package static func random(count: Int) -> Secret {
    Secret(capacity: count) { bytes in
      for index in bytes.indices { bytes[index] = .random(in: .min ... .max) }
      return bytes.count
    }
  }

  package func contains(_ byte: UInt8) -> Bool { withBytes { $0.contains(byte) } }
}
