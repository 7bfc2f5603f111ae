extension UnsafeRawBufferPointer {
  /// The start of the buffer, as the type that libcrypto and tss2 take.
  package var bytes: UnsafePointer<UInt8>? {
    baseAddress?.assumingMemoryBound(to: UInt8.self)
  }
}

extension UnsafeMutableRawBufferPointer {
  /// The start of the buffer, as the type that libcrypto and tss2 take.
  package var bytes: UnsafeMutablePointer<UInt8>? {
    baseAddress?.assumingMemoryBound(to: UInt8.self)
  }
}
