internal import CFingerKeySystemd
import FingerKeyCore
import Glibc

/// Owns one reference to an `sd_bus_message`, and moves values in and out of it.
struct RawMessage: ~Copyable {
  let pointer: OpaquePointer

  init(_ make: (inout OpaquePointer?) -> CInt) throws(BusError) {
    var made: OpaquePointer?
    try BusError.check(make(&made))
    guard let made else { throw .malformed }
    pointer = made
    sd_bus_message_sensitive(pointer)  // sd-bus then wipes its own copy when it frees it.
  }

  init(borrowing message: OpaquePointer?) throws(BusError) {
    try self.init {
      $0 = sd_bus_message_ref(message)
      return 0
    }
  }

  deinit { sd_bus_message_unref(pointer) }

  // MARK: Reading

  var sender: String { text(sd_bus_message_get_sender(pointer)) ?? "" }
  var member: String { text(sd_bus_message_get_member(pointer)) ?? "" }

  /// Copies the message out, unless that would take more than about `limit` bytes. An error reply is thrown.
  func read(limit: Int) throws(BusError) -> BusMessage {
    if let error = sd_bus_message_get_error(pointer)?.pointee {
      throw BusError(name: text(error.name) ?? "", message: text(error.message) ?? "")
    }
    var room = limit
    try BusError.check(sd_bus_message_rewind(pointer, 1))
    return BusMessage(
      sender: sender, destination: text(sd_bus_message_get_destination(pointer)),
      path: text(sd_bus_message_get_path(pointer)) ?? "", member: member,
      signature: text(sd_bus_message_get_signature(pointer, 1)) ?? "", values: try readValues(&room))
  }

  private func readValues(_ room: inout Int) throws(BusError) -> [BusValue] {
    var values: [BusValue] = []
    var type: CChar = 0
    var contents: UnsafePointer<CChar>?
    while try BusError.check(sd_bus_message_peek_type(pointer, &type, &contents)) > 0 {
      try spend(32, from: &room)
      values.append(try readValue(type, text(contents) ?? "", &room))
    }
    return values
  }

  private func readValue(_ type: CChar, _ contents: String, _ room: inout Int) throws(BusError) -> BusValue {
    switch (Unicode.Scalar(UInt8(truncatingIfNeeded: type)), contents) {
    case ("b", _): return .bool(try readBasic(type, CInt(0)) != 0)  // sd-bus writes a whole C int.
    case ("y", _): return .int32(Int32(try readBasic(type, UInt8(0))))
    case ("n", _): return .int32(Int32(try readBasic(type, Int16(0))))
    case ("q", _): return .int32(Int32(try readBasic(type, UInt16(0))))
    case ("i", _): return .int32(try readBasic(type, 0))
    case ("u", _): return .uint32(try readBasic(type, 0))
    case ("x", _): return .int64(try readBasic(type, 0))
    case ("t", _): return .uint64(try readBasic(type, 0))
    case ("s", _): return .string(try readText(type, &room))
    case ("o", _): return .objectPath(try readText(type, &room))
    case ("a", "y"):
      var (start, size): (UnsafeRawPointer?, Int) = (nil, 0)
      try BusError.check(sd_bus_message_read_array(pointer, code("y"), &start, &size))
      try spend(size, from: &room)
      return .bytes(Secret(UnsafeRawBufferPointer(start: start, count: size)))
    case ("a", "{sv}"):
      let entries = try readContainer(type, contents, &room).compactMap { entry in
        entry.array.flatMap { pair in pair.first?.string.map { ($0, pair.last ?? .other) } }
      }
      return .dictionary(BusDictionary(entries) { _, later in later })
    case ("a", _), ("e", _): return .array(of: contents, try readContainer(type, contents, &room))
    case ("v", _): return try readContainer(type, contents, &room).first ?? .other
    case ("r", _):
      _ = try readContainer(type, contents, &room)  // Only so that its size counts.
      return .other
    default:
      try BusError.check(sd_bus_message_skip(pointer, nil))
      return .other
    }
  }

  /// sd-bus limits how deeply containers nest, which bounds this recursion.
  private func readContainer(_ type: CChar, _ contents: String, _ room: inout Int) throws(BusError) -> [BusValue] {
    try BusError.check(sd_bus_message_enter_container(pointer, type, contents))
    let values = try readValues(&room)
    try BusError.check(sd_bus_message_exit_container(pointer))
    return values
  }

  private func readText(_ type: CChar, _ room: inout Int) throws(BusError) -> String {
    guard let start = try readBasic(type, UnsafePointer<CChar>?.none) else { throw .malformed }
    try spend(strlen(start), from: &room)
    return String(cString: start)
  }

  private func readBasic<Value: BitwiseCopyable>(_ type: CChar, _ empty: Value) throws(BusError) -> Value {
    var value = empty
    guard try BusError.check(sd_bus_message_read_basic(pointer, type, &value)) > 0 else { throw .malformed }
    return value
  }

  private func spend(_ size: Int, from room: inout Int) throws(BusError) {
    guard size <= room else { throw .tooLarge }
    room -= size
  }

  // MARK: Writing

  func append(_ values: [BusValue]) throws(BusError) {
    for value in values { try append(value) }
  }

  private func append(_ value: BusValue) throws(BusError) {
    switch value {
    case .bool(let flag): try appendBasic("b", CInt(flag ? 1 : 0))
    case .int32(let number): try appendBasic("i", number)
    case .uint32(let number): try appendBasic("u", number)
    case .int64(let number): try appendBasic("x", number)
    case .uint64(let number): try appendBasic("t", number)
    case .string(let text): try appendText("s", text)
    case .objectPath(let text): try appendText("o", text)
    case .bytes(let secret):
      try BusError.check(secret.withBytes { sd_bus_message_append_array(pointer, code("y"), $0.baseAddress, $0.count) })
    case .array(let element, let values):
      try open("a", element)
      try append(values)
      try close()
    case .dictionary(let entries):
      try open("a", "{sv}")
      for (key, value) in entries.sorted(by: { $0.key < $1.key }) {
        try open("e", "sv")
        try appendText("s", key)
        try open("v", value.signature)
        try append(value)
        try close()
        try close()
      }
      try close()
    case .other: throw .unsendable
    }
  }

  private func appendText(_ type: Unicode.Scalar, _ text: String) throws(BusError) {
    guard !text.utf8.contains(0) else { throw .unsendable }  // C would cut the text short without a word.
    try BusError.check(text.withCString { sd_bus_message_append_basic(pointer, code(type), $0) })
  }

  private func appendBasic(_ type: Unicode.Scalar, _ value: some BitwiseCopyable) throws(BusError) {
    try BusError.check(withUnsafePointer(to: value) { sd_bus_message_append_basic(pointer, code(type), $0) })
  }

  private func open(_ type: Unicode.Scalar, _ contents: String) throws(BusError) {
    try BusError.check(sd_bus_message_open_container(pointer, code(type), contents))
  }

  private func close() throws(BusError) { try BusError.check(sd_bus_message_close_container(pointer)) }
}

private func code(_ type: Unicode.Scalar) -> CChar { CChar(truncatingIfNeeded: type.value) }
private func text(_ start: UnsafePointer<CChar>?) -> String? { start.map { String(cString: $0) } }
