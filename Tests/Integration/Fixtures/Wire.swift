import CFingerKeyDBus

/// A value that `Wire` can send or read.
enum WireValue: Equatable {
  case text(String)
  case bytes([UInt8])
  /// An `a{sv}`, without the entries that are not strings.
  case texts([String: String])
}

struct WireMessage {
  /// The name of a signal or of an error. A successful reply has none.
  var name: String?
  var destination: String?
  var values: [WireValue]
}

struct WireFailure: Error {}

/// A blocking client of the service on libdbus-1. It shares no code and no constant with the product.
final class Wire {
  private static let service: String = "org.fingerkey.Service1"
  private static let path: String = "/org/fingerkey/Service1"
  private static let noTimeout: CInt = -1
  private static let endOfValues: CInt = 0

  private let connection: OpaquePointer

  var name: String {
    String(cString: dbus_bus_get_unique_name(connection))
  }

  init(address: String) throws {
    guard let connection = dbus_connection_open_private(address, nil) else { throw WireFailure() }
    self.connection = connection
    guard dbus_bus_register(connection, nil) != 0 else { throw WireFailure() }
    dbus_bus_add_match(connection, "type='signal',interface='\(Self.service)'", nil)
  }

  deinit {
    dbus_connection_close(connection)
    dbus_connection_unref(connection)
  }

  /// Makes a call and returns its reply. `onSignal` gets the service's signals that come before it.
  func call(
    _ method: String,
    of interface: String = service,
    _ values: [WireValue] = [],
    onSignal: (WireMessage) throws -> Void = { _ in }
  ) throws -> WireMessage {
    let call = dbus_message_new_method_call(Self.service, Self.path, interface, method)
    defer { dbus_message_unref(call) }
    var arguments = DBusMessageIter()
    dbus_message_iter_init_append(call, &arguments)
    for value in values {
      append(value, to: &arguments)
    }
    var serial: dbus_uint32_t = 0
    dbus_connection_send(connection, call, &serial)

    repeat {
      while let raw = dbus_connection_pop_message(connection) {
        defer { dbus_message_unref(raw) }
        let message = decode(raw)
        if dbus_message_get_reply_serial(raw) == serial { return message }
        if dbus_message_has_interface(raw, Self.service) != 0 {
          try onSignal(message)
        }
      }
    } while dbus_connection_read_write(connection, Self.noTimeout) != 0
    throw WireFailure()
  }

  // MARK: Writing

  private func append(_ value: WireValue, to cursor: inout DBusMessageIter) {
    switch value {
    case .text(let text):
      text.withCString { start in
        var start = start
        _ = dbus_message_iter_append_basic(&cursor, code("s"), &start)
      }
    case .bytes(let bytes):
      appendContainer("a", of: "y", to: &cursor) { array in
        for var byte in bytes {
          dbus_message_iter_append_basic(&array, code("y"), &byte)
        }
      }
    case .texts(let entries):
      appendContainer("a", of: "{sv}", to: &cursor) { array in
        for (key, text) in entries {
          appendEntry(key: key, text: text, to: &array)
        }
      }
    }
  }

  private func appendEntry(key: String, text: String, to array: inout DBusMessageIter) {
    appendContainer("e", of: nil, to: &array) { entry in
      append(.text(key), to: &entry)
      appendContainer("v", of: "s", to: &entry) { variant in
        append(.text(text), to: &variant)
      }
    }
  }

  private func appendContainer(
    _ type: Unicode.Scalar,
    of contents: String?,
    to outer: inout DBusMessageIter,
    fill: (inout DBusMessageIter) -> Void
  ) {
    var inner = DBusMessageIter()
    dbus_message_iter_open_container(&outer, code(type), contents, &inner)
    fill(&inner)
    dbus_message_iter_close_container(&outer, &inner)
  }

  // MARK: Reading

  private func decode(_ raw: OpaquePointer) -> WireMessage {
    let name = dbus_message_get_error_name(raw) ?? dbus_message_get_member(raw)
    let destination = dbus_message_get_destination(raw)
    var cursor = DBusMessageIter()
    dbus_message_iter_init(raw, &cursor)
    return WireMessage(
      name: name.map { String(cString: $0) },
      destination: destination.map { String(cString: $0) },
      values: readAll(&cursor))
  }

  private func readAll(_ cursor: inout DBusMessageIter) -> [WireValue] {
    var values: [WireValue] = []
    while dbus_message_iter_get_arg_type(&cursor) != Self.endOfValues {
      if let value = readOne(&cursor) {
        values.append(value)
      }
      dbus_message_iter_next(&cursor)
    }
    return values
  }

  /// Reads the value at the cursor. It skips a type that `WireValue` does not have.
  private func readOne(_ cursor: inout DBusMessageIter) -> WireValue? {
    let type = dbus_message_iter_get_arg_type(&cursor)
    var inner = DBusMessageIter()
    if dbus_type_is_container(type) != 0 {
      dbus_message_iter_recurse(&cursor, &inner)
    }
    var start: UnsafePointer<UInt8>?
    switch type {
    case code("s"):
      dbus_message_iter_get_basic(&cursor, &start)
      return start.map { .text(String(cString: $0)) }
    case code("a") where dbus_message_iter_get_element_type(&cursor) == code("y"):
      var count: CInt = 0
      dbus_message_iter_get_fixed_array(&inner, &start, &count)
      return .bytes(Array(UnsafeBufferPointer(start: start, count: Int(count))))
    case code("a"):
      var entries: [String: String] = [:]
      for case .texts(let entry) in readAll(&inner) {
        entries.merge(entry) { _, later in later }
      }
      return .texts(entries)
    case code("e"):
      let pair = readAll(&inner)
      guard pair.count == 2 else { return nil }
      guard case .text(let key) = pair[0] else { return nil }
      guard case .text(let text) = pair[1] else { return nil }
      return .texts([key: text])
    case code("v"):
      return readAll(&inner).first
    default:
      return nil
    }
  }

  private func code(_ type: Unicode.Scalar) -> CInt {
    CInt(type.value)
  }
}
