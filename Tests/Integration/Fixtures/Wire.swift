import CFingerKeyDBus
import FingerKeyMessages

/// A blocking client of the service on libdbus-1. It shares no code, and no name, with the product.
final class Wire {
  indirect enum Value: Equatable {
    case text(String)
    case bytes([UInt8])
    /// An `a{sv}`, less the entries that are not strings.
    case texts([String: String])
  }

  struct Message {
    var name: String?
    var destination: String?
    var values: [Value]
  }

  struct Failure: Error {}

  private static let service = "org.fingerkey.Service1"
  private let connection: OpaquePointer

  var name: String { String(cString: dbus_bus_get_unique_name(connection)) }

  init(address: String) throws {
    guard let connection = dbus_connection_open_private(address, nil) else { throw Failure() }
    self.connection = connection
    guard dbus_bus_register(connection, nil) != 0 else { throw Failure() }
    dbus_bus_add_match(connection, "type='signal',interface='\(Self.service)'", nil)
  }

  deinit {
    dbus_connection_close(connection)
    dbus_connection_unref(connection)
  }

  /// The reply has a name only if it is an error. `hear` gets the service's signals that came before it.
  func call(
    _ method: String, of interface: String = service, _ values: [Value] = [], hear: (Message) throws -> Void = { _ in }
  ) throws -> Message {
    let call = dbus_message_new_method_call(Self.service, "/org/fingerkey/Service1", interface, method)
    defer { dbus_message_unref(call) }
    var (arguments, serial) = (DBusMessageIter(), dbus_uint32_t(0))
    dbus_message_iter_init_append(call, &arguments)
    for value in values { append(value, to: &arguments) }
    dbus_connection_send(connection, call, &serial)
    repeat {
      while let raw = dbus_connection_pop_message(connection) {
        defer { dbus_message_unref(raw) }
        var cursor = DBusMessageIter()
        dbus_message_iter_init(raw, &cursor)
        let message = Message(
          name: (dbus_message_get_error_name(raw) ?? dbus_message_get_member(raw)).map { String(cString: $0) },
          destination: dbus_message_get_destination(raw).map { String(cString: $0) }, values: read(&cursor))
        if dbus_message_get_reply_serial(raw) == serial { return message }
        if dbus_message_has_interface(raw, Self.service) != 0 { try hear(message) }
      }
    } while dbus_connection_read_write(connection, -1) != 0
    throw Failure()
  }

  private func append(_ value: Value, to cursor: inout DBusMessageIter) {
    switch value {
    case .text(let text):
      _ = text.withCString { withUnsafePointer(to: $0) { dbus_message_iter_append_basic(&cursor, code("s"), $0) } }
    case .bytes(let bytes):
      nest("a", "y", in: &cursor) { for var byte in bytes { dbus_message_iter_append_basic(&$0, code("y"), &byte) } }
    case .texts(let entries):
      nest("a", "{sv}", in: &cursor) { array in
        for (key, text) in entries {
          nest("e", nil, in: &array) { entry in
            append(.text(key), to: &entry)
            nest("v", "s", in: &entry) { append(.text(text), to: &$0) }
          }
        }
      }
    }
  }

  private func nest(
    _ type: Unicode.Scalar, _ contents: String?, in outer: inout DBusMessageIter,
    _ fill: (inout DBusMessageIter) -> Void
  ) {
    var inner = DBusMessageIter()
    dbus_message_iter_open_container(&outer, code(type), contents, &inner)
    fill(&inner)
    dbus_message_iter_close_container(&outer, &inner)
  }

  private func read(_ cursor: inout DBusMessageIter) -> [Value] {
    var values: [Value] = []
    while case let type = dbus_message_iter_get_arg_type(&cursor), type != 0 {
      var (inner, start, count) = (DBusMessageIter(), UnsafePointer<UInt8>?.none, CInt(0))
      if dbus_type_is_container(type) != 0 { dbus_message_iter_recurse(&cursor, &inner) }
      switch type {
      case code("s"):
        dbus_message_iter_get_basic(&cursor, &start)
        values.append(.text(String(cString: start!)))
      case code("a") where dbus_message_iter_get_element_type(&cursor) == code("y"):
        dbus_message_iter_get_fixed_array(&inner, &start, &count)
        values.append(.bytes(Array(UnsafeBufferPointer(start: start, count: Int(count)))))
      case code("a"):
        var entries: [String: String] = [:]
        for case .texts(let entry) in read(&inner) { entries.merge(entry) { $1 } }
        values.append(.texts(entries))
      case code("e"):
        let pair = read(&inner)
        if pair.count == 2, case .text(let key) = pair[0], case .text(let text) = pair[1] {
          values.append(.texts([key: text]))
        }
      case code("v"): values += read(&inner)
      default: break
      }
      dbus_message_iter_next(&cursor)
    }
    return values
  }

  private func code(_ type: Unicode.Scalar) -> CInt { CInt(type.value) }
}
