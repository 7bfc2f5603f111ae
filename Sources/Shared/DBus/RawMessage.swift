internal import CFingerKeySystemd

/// Owns one reference to an `sd_bus_message`. Its extensions copy values into and out of the message.
struct RawMessage: ~Copyable {
  let pointer: OpaquePointer

  /// Takes over the reference that `make` stores in its argument. `make` returns a status of libsystemd.
  init(_ make: (inout OpaquePointer?) -> CInt) throws(BusError) {
    var message: OpaquePointer?
    try BusError.check(make(&message))
    guard let message else { throw .malformed }
    pointer = message
    // Any message may hold a secret. This makes sd-bus wipe its own copy when it frees the message.
    sd_bus_message_sensitive(pointer)
  }

  /// Adds a reference to a message that sd-bus has passed to a callback.
  init(borrowing message: OpaquePointer?) throws(BusError) {
    try self.init { reference in
      reference = sd_bus_message_ref(message)
      return 0
    }
  }

  deinit {
    // SAFETY: this balances the reference that init took over.
    sd_bus_message_unref(pointer)
  }
}
