import Glibc

/// Bytes that are wiped when the last reference is released, and that never appear in a description or a log.
public final class Secret: @unchecked Sendable, Equatable, CustomStringConvertible, CustomReflectable {
  // SAFETY: this is written only during init, so sharing it between threads is safe.
  private let storage: UnsafeMutableRawBufferPointer
  /// The number of bytes.
  public private(set) var count: Int = 0

  /// Creates a secret by writing straight into its own memory, so that there is no other copy to wipe.
  ///
  /// - Parameters:
  ///   - capacity: The size of the buffer in bytes. A negative size counts as zero.
  ///   - fill: Receives the buffer, which is filled with zeros, and returns how many bytes of it to keep. The number
  ///     is limited to the capacity. Do not use the buffer after `fill` returns.
  /// - Throws: What `fill` throws. The buffer is wiped in that case too.
  public init<Failure>(
    capacity: Int,
    fill: (UnsafeMutableRawBufferPointer) throws(Failure) -> Int
  ) throws(Failure) {
    storage = .allocate(byteCount: max(capacity, 0), alignment: 1)
    storage.initializeMemory(as: UInt8.self, repeating: 0)
    let filledCount = try fill(storage)
    count = min(max(filledCount, 0), storage.count)
  }

  /// Creates a secret from a copy of some bytes.
  ///
  /// - Parameter bytes: The bytes to copy. The caller is responsible for wiping them.
  public convenience init(_ bytes: some Collection<UInt8>) {
    self.init(capacity: bytes.count) { buffer in
      buffer.copyBytes(from: bytes)
      return buffer.count
    }
  }

  /// Creates a secret from a copy of a text's UTF-8.
  ///
  /// - Parameter text: The text to copy. A `String` cannot be wiped, so prefer bytes where you have them.
  public convenience init(_ text: String) {
    self.init(text.utf8)
  }

  deinit {
    if let start = storage.baseAddress {
      explicit_bzero(start, storage.count)
    }
    storage.deallocate()
  }

  /// Whether the secret has no bytes.
  public var isEmpty: Bool { count == 0 }

  /// Gives access to the bytes without copying them.
  ///
  /// - Parameter body: Receives the bytes. Do not use the pointer after `body` returns.
  /// - Returns: What `body` returns.
  /// - Throws: What `body` throws.
  public func withBytes<Result, Failure>(
    _ body: (UnsafeRawBufferPointer) throws(Failure) -> Result
  ) throws(Failure) -> Result {
    defer { extendLifetime(self) }
    let bytes = UnsafeRawBufferPointer(rebasing: storage[..<count])
    return try body(bytes)
  }

  /// Copies the secret into a `String`, which is never wiped.
  ///
  /// - Returns: The bytes read as UTF-8. Invalid sequences become U+FFFD.
  public func revealText() -> String {
    withBytes { String(decoding: $0, as: UTF8.self) }
  }

  /// A fixed text that shows nothing of the secret.
  public var description: String { "<secret>" }

  /// A mirror without children, so that `dump` shows nothing of the secret.
  public var customMirror: Mirror {
    Mirror(self, children: [])
  }

  /// Compares all bytes. For two secrets of one length, the time does not depend on where they differ.
  public static func == (left: Secret, right: Secret) -> Bool {
    guard left.count == right.count else { return false }
    var differingBits: UInt8 = 0
    left.withBytes { leftBytes in
      right.withBytes { rightBytes in
        // The loop must not stop at the first difference.
        for (leftByte, rightByte) in zip(leftBytes, rightBytes) {
          differingBits |= leftByte ^ rightByte
        }
      }
    }
    return differingBits == 0
  }
}

// These let modules with strict memory safety work with a secret without using a pointer.
extension Secret {
  /// Creates a secret from the system's random number generator.
  package static func random(count: Int) -> Secret {
    Secret(capacity: count) { bytes in
      for index in bytes.indices {
        bytes[index] = .random(in: .min ... .max)
      }
      return bytes.count
    }
  }

  package func contains(_ byte: UInt8) -> Bool {
    withBytes { $0.contains(byte) }
  }
}
