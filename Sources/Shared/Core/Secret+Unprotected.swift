extension Secret {
  /// A copy that nothing wipes. Use it only for bytes that may be stored, such as a nonce or a digest.
  package var unprotectedBytes: [UInt8] {
    withBytes { Array($0) }
  }
}
