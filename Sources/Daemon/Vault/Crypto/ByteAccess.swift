import FingerKeyCore

extension Secret {
  /// A copy that nothing wipes. Use it only for bytes that may be stored, such as a nonce or a digest.
  var unprotectedBytes: [UInt8] {
    withBytes { Array($0) }
  }
}

extension UnsafeRawBufferPointer {
  /// The start of the buffer, as the type that libcrypto and tss2 take.
  var bytes: UnsafePointer<UInt8>? {
    baseAddress?.assumingMemoryBound(to: UInt8.self)
  }
}

extension UnsafeMutableRawBufferPointer {
  /// The start of the buffer, as the type that libcrypto and tss2 take.
  var bytes: UnsafeMutablePointer<UInt8>? {
    baseAddress?.assumingMemoryBound(to: UInt8.self)
  }
}
