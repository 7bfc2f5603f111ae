internal import CFingerKeyCBOR

/// One step of libcbor's streaming decoder.
///
/// `cbor_load` is not used, because it allocates as many elements as an array claims to have.
enum CBORToken {
  case value(CBOR)
  case arrayStart(count: Int)
  case mapStart(count: Int)
  /// A tag, or an item of indefinite length. CTAP allows neither.
  case forbidden

  /// Takes the next token off `input`. Returns nil if there is no whole one.
  static func read(from input: inout ArraySlice<UInt8>) -> CBORToken? {
    if input.isEmpty { return nil }
    var token = CBORToken.forbidden
    var callbacks = makeCallbacks()
    let result = withUnsafeMutablePointer(to: &token) { context in
      input.withUnsafeBufferPointer { cbor_stream_decode($0.baseAddress, $0.count, &callbacks, context) }
    }
    guard result.status == CBOR_DECODER_FINISHED else { return nil }
    input = input.dropFirst(result.read)
    return token
  }

  /// The callbacks that are not set here do nothing, which leaves the token as `forbidden`.
  ///
  /// Lengths have no type here, because libcbor 0.9 has changed it.
  private static func makeCallbacks() -> cbor_callbacks {
    var callbacks = cbor_empty_callbacks
    callbacks.uint8 = { CBORToken.unsigned(UInt64($1)).store(in: $0) }
    callbacks.uint16 = { CBORToken.unsigned(UInt64($1)).store(in: $0) }
    callbacks.uint32 = { CBORToken.unsigned(UInt64($1)).store(in: $0) }
    callbacks.uint64 = { CBORToken.unsigned($1).store(in: $0) }
    callbacks.negint8 = { CBORToken.negative(UInt64($1)).store(in: $0) }
    callbacks.negint16 = { CBORToken.negative(UInt64($1)).store(in: $0) }
    callbacks.negint32 = { CBORToken.negative(UInt64($1)).store(in: $0) }
    callbacks.negint64 = { CBORToken.negative($1).store(in: $0) }
    // SAFETY: libcbor passes a string only after it has checked that all of it is inside the input.
    callbacks.byte_string = { context, start, count in
      let bytes = UnsafeBufferPointer(start: start, count: Int(clamping: count))
      CBORToken.value(.bytes(Array(bytes))).store(in: context)
    }
    callbacks.string = { context, start, count in
      let bytes = UnsafeBufferPointer(start: start, count: Int(clamping: count))
      CBORToken.value(.text(String(decoding: bytes, as: UTF8.self))).store(in: context)
    }
    callbacks.array_start = { CBORToken.arrayStart(count: CBORToken.count($1)).store(in: $0) }
    callbacks.map_start = { CBORToken.mapStart(count: CBORToken.count($1)).store(in: $0) }
    callbacks.boolean = { CBORToken.value(.bool($1)).store(in: $0) }
    callbacks.null = { CBORToken.value(.other).store(in: $0) }
    callbacks.undefined = { CBORToken.value(.other).store(in: $0) }
    callbacks.float2 = { context, _ in CBORToken.value(.other).store(in: context) }
    callbacks.float4 = { context, _ in CBORToken.value(.other).store(in: context) }
    callbacks.float8 = { context, _ in CBORToken.value(.other).store(in: context) }
    return callbacks
  }

  private static func unsigned(_ number: UInt64) -> CBORToken {
    guard let value = Int(exactly: number) else { return .value(.other) }
    return .value(.integer(value))
  }

  /// CBOR stores a negative number n as -1 - n.
  private static func negative(_ stored: UInt64) -> CBORToken {
    guard let value = Int(exactly: stored) else { return .value(.other) }
    return .value(.integer(-1 - value))
  }

  /// Swift imports a `size_t` as signed, so a huge count can arrive as a negative one.
  private static func count(_ claimed: some BinaryInteger) -> Int {
    claimed < 0 ? .max : Int(clamping: claimed)
  }

  /// SAFETY: the context is the token of `read`, which lives until libcbor returns.
  private func store(in context: UnsafeMutableRawPointer?) {
    context?.assumingMemoryBound(to: CBORToken.self).pointee = self
  }
}
