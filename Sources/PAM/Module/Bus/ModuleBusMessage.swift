import CFingerKeyPAMModule

/// The error that a reply carries.
struct ModuleBusError {
  let name: Bytes
  /// The sentence for the user. It may be empty.
  let text: Bytes
}

/// An sd-bus message, which is either filled and sent, or received and read.
final class ModuleBusMessage {
  let raw: OpaquePointer

  init(taking raw: OpaquePointer) {
    self.raw = raw
  }

  deinit {
    // SAFETY: balances the reference that init took over.
    sd_bus_message_unref(raw)
  }

  /// The bus writes this field itself, so it is the only one that a sender cannot forge.
  var sender: Bytes {
    Bytes(cString: sd_bus_message_get_sender(raw))
  }

  /// Whether this is a successful reply.
  var isMethodReturn: Bool {
    var type: UInt8 = 0
    guard sd_bus_message_get_type(raw, &type) >= 0 else { return false }
    return Int(type) == SD_BUS_MESSAGE_METHOD_RETURN
  }

  var error: ModuleBusError? {
    guard let error = sd_bus_message_get_error(raw) else { return nil }
    return ModuleBusError(
      name: Bytes(cString: error.pointee.name),
      text: Bytes(cString: error.pointee.message))
  }

  func isSignal(interface: String, member: String) -> Bool {
    sd_bus_message_is_signal(raw, interface, member) > 0
  }

  /// Whether this is the return or the error for the call that has `cookie` as its serial number.
  func isReply(to cookie: UInt64) -> Bool {
    // A message of any type can carry a reply cookie, so the type is checked too.
    guard isMethodReturn || error != nil else { return false }
    var replyCookie: UInt64 = 0
    guard sd_bus_message_get_reply_cookie(raw, &replyCookie) >= 0 else { return false }
    return replyCookie == cookie
  }
}
