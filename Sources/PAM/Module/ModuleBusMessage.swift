import CFingerKeyPAMModule

/// One entry of an `a{sv}`.
enum BusOption {
  case text(String, Bytes)
  case flag(String, Bool)
  case number(String, UInt32)
}

/// The entries of an `a{sv}` that have a type the module uses.
struct BusDetails {
  var entries: [(key: Bytes, value: Value)] = []

  enum Value {
    case text(Bytes)
    case number(UInt32)
  }

  func text(_ key: String) -> Bytes? {
    if case .text(let text) = entries.first(where: { $0.key.is(key) })?.value { text } else { nil }
  }

  func number(_ key: String) -> UInt32? {
    if case .number(let number) = entries.first(where: { $0.key.is(key) })?.value { number } else { nil }
  }

  func isSet(_ key: String) -> Bool { number(key) ?? 0 != 0 }
}

/// An sd-bus message, to be filled and sent or to be read.
final class ModuleBusMessage {
  let raw: OpaquePointer

  init(taking raw: OpaquePointer) { self.raw = raw }
  deinit { sd_bus_message_unref(raw) }  // SAFETY: balances the reference that init took over.

  /// The bus writes this field itself, so it is the one thing that a sender cannot forge.
  var sender: Bytes { Bytes(cString: sd_bus_message_get_sender(raw)) }

  var isMethodReturn: Bool {
    var type: UInt8 = 0
    return sd_bus_message_get_type(raw, &type) >= 0 && Int(type) == SD_BUS_MESSAGE_METHOD_RETURN
  }

  var error: (name: Bytes, message: Bytes)? {
    sd_bus_message_get_error(raw).map { (Bytes(cString: $0.pointee.name), Bytes(cString: $0.pointee.message)) }
  }

  func isSignal(_ interface: String, _ member: String) -> Bool { sd_bus_message_is_signal(raw, interface, member) > 0 }

  /// Whether this is the return or the error for the call with that cookie.
  func answers(_ call: UInt64) -> Bool {
    var cookie: UInt64 = 0
    return (isMethodReturn || error != nil) && sd_bus_message_get_reply_cookie(raw, &cookie) >= 0 && cookie == call
  }

  // MARK: Reading

  func readText() -> Bytes? {
    var text: UnsafePointer<CChar>?
    return sd_bus_message_read_basic(raw, Self.code("s"), &text) > 0 ? Bytes(cString: text) : nil
  }

  func readDetails() -> BusDetails {
    var details = BusDetails()
    guard sd_bus_message_enter_container(raw, Self.code("a"), "{sv}") > 0 else { return details }
    while sd_bus_message_enter_container(raw, Self.code("e"), "sv") > 0, let key = readText() {
      if let value = readVariant() { details.entries.append((key, value)) }
      guard sd_bus_message_exit_container(raw) >= 0 else { break }
    }
    return details
  }

  private func readVariant() -> BusDetails.Value? {
    var contents: UnsafePointer<CChar>?
    guard sd_bus_message_peek_type(raw, nil, &contents) > 0, let contents else { return nil }
    let type = contents.pointee
    guard type == Self.code("s") || type == Self.code("u") || type == Self.code("b") else {
      sd_bus_message_skip(raw, "v")
      return nil
    }
    guard sd_bus_message_enter_container(raw, Self.code("v"), [type, 0]) > 0 else { return nil }
    defer { sd_bus_message_exit_container(raw) }
    if type == Self.code("s") { return readText().map { .text($0) } }
    var number: UInt32 = 0  // SAFETY: sd-bus writes four bytes for "b" as for "u".
    return sd_bus_message_read_basic(raw, type, &number) > 0 ? .number(number) : nil
  }

  // MARK: Filling. Each returns false if sd-bus refuses, as it does for text that is not UTF-8.

  func append(_ text: Bytes) -> Bool { sd_bus_message_append_basic(raw, Self.code("s"), text.cString) >= 0 }

  /// sd-bus wipes a message that is marked sensitive when it frees it.
  func append(secret: UnsafeRawBufferPointer) -> Bool {
    sd_bus_message_sensitive(raw) >= 0
      && sd_bus_message_append_array(raw, Self.code("y"), secret.baseAddress, secret.count) >= 0
  }

  func append(options: [BusOption]) -> Bool {
    within("a", "{sv}") {
      options.allSatisfy { option in
        switch option {
        case .text(let key, let text): entry(key, "s") { append(text) }
        case .flag(let key, let flag): entry(key, "b") { append(flag ? 1 : 0, as: "b") }
        case .number(let key, let number): entry(key, "u") { append(number, as: "u") }
        }
      }
    }
  }

  func append(_ number: UInt32, as type: Unicode.Scalar) -> Bool {
    withUnsafePointer(to: number) { sd_bus_message_append_basic(raw, Self.code(type), $0) >= 0 }
  }

  private func entry(_ key: String, _ type: String, value: () -> Bool) -> Bool {
    within("e", "sv") { append(Bytes(key.utf8)) && within("v", type, value) }
  }

  private func within(_ container: Unicode.Scalar, _ contents: String, _ fill: () -> Bool) -> Bool {
    sd_bus_message_open_container(raw, Self.code(container), contents) >= 0 && fill()
      && sd_bus_message_close_container(raw) >= 0
  }

  private static func code(_ type: Unicode.Scalar) -> CChar { CChar(truncatingIfNeeded: type.value) }
}
