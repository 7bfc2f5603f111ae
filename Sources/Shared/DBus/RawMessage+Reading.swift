internal import CFingerKeySystemd
import FingerKeyCore
import Glibc

extension RawMessage {
  var sender: String {
    textOrEmpty(sd_bus_message_get_sender(pointer))
  }

  var member: String {
    textOrEmpty(sd_bus_message_get_member(pointer))
  }

  /// Copies the message out of sd-bus.
  ///
  /// - Throws: The error of an error reply, or `tooLarge` if the copy would take more than about `limit` bytes.
  func read(limit: Int) throws(BusError) -> BusMessage {
    if let error = sd_bus_message_get_error(pointer)?.pointee {
      throw BusError(
        name: textOrEmpty(error.name),
        message: textOrEmpty(error.message))
    }
    let wholeMessage = CInt(flag: true)
    try BusError.check(sd_bus_message_rewind(pointer, wholeMessage))
    let destination = sd_bus_message_get_destination(pointer).map { String(cString: $0) }
    let path = textOrEmpty(sd_bus_message_get_path(pointer))
    let signature = textOrEmpty(sd_bus_message_get_signature(pointer, wholeMessage))

    var budget = ReadBudget(bytesLeft: limit)
    let values = try readValues(&budget)
    return BusMessage(
      sender: sender,
      destination: destination,
      path: path,
      member: member,
      signature: signature,
      values: values)
  }

  /// Reads to the end of the message, or of the container that has been entered.
  private func readValues(_ budget: inout ReadBudget) throws(BusError) -> [BusValue] {
    var values: [BusValue] = []
    while true {
      var type: CChar = 0
      var contents: UnsafePointer<CChar>?
      let status = try BusError.check(sd_bus_message_peek_type(pointer, &type, &contents))
      if status == 0 { return values }
      try budget.spend(ReadBudget.bytesPerValue)
      let value = try readValue(type, contents: textOrEmpty(contents), &budget)
      values.append(value)
    }
  }

  /// Reads the next value. For a container, `contents` is the signature of what is inside.
  private func readValue(
    _ type: CChar,
    contents: String,
    _ budget: inout ReadBudget
  ) throws(BusError) -> BusValue {
    switch type {
    case BusTypeCode.boolean:
      // SAFETY: sd-bus writes a whole C int here. A Bool would be too small.
      let flag = try readBasic(type, into: CInt(0))
      return .bool(flag != 0)
    case BusTypeCode.byte:
      let number = try readBasic(type, into: UInt8(0))
      return .int32(Int32(number))
    case BusTypeCode.int16:
      let number = try readBasic(type, into: Int16(0))
      return .int32(Int32(number))
    case BusTypeCode.uint16:
      let number = try readBasic(type, into: UInt16(0))
      return .int32(Int32(number))
    case BusTypeCode.int32:
      return .int32(try readBasic(type, into: Int32(0)))
    case BusTypeCode.uint32:
      return .uint32(try readBasic(type, into: UInt32(0)))
    case BusTypeCode.int64:
      return .int64(try readBasic(type, into: Int64(0)))
    case BusTypeCode.uint64:
      return .uint64(try readBasic(type, into: UInt64(0)))
    case BusTypeCode.string:
      return .string(try readText(type, &budget))
    case BusTypeCode.objectPath:
      return .objectPath(try readText(type, &budget))
    case BusTypeCode.array where contents == BusSignature.byte:
      return .bytes(try readBytes(&budget))
    case BusTypeCode.array where contents == BusSignature.dictionaryEntry:
      return .dictionary(try readDictionary(&budget))
    case BusTypeCode.array, BusTypeCode.dictionaryEntry:
      let elements = try readContainer(type, contents: contents, &budget)
      return .array(of: contents, elements)
    case BusTypeCode.variant:
      let wrapped = try readContainer(type, contents: contents, &budget)
      return wrapped.first ?? .other
    case BusTypeCode.structure:
      // The fields are read only so that their size counts.
      _ = try readContainer(type, contents: contents, &budget)
      return .other
    default:
      try BusError.check(sd_bus_message_skip(pointer, nil))
      return .other
    }
  }

  /// Reads all values inside the next container. sd-bus limits how deeply they nest, which bounds this recursion.
  private func readContainer(
    _ type: CChar,
    contents: String,
    _ budget: inout ReadBudget
  ) throws(BusError) -> [BusValue] {
    try BusError.check(sd_bus_message_enter_container(pointer, type, contents))
    let values = try readValues(&budget)
    try BusError.check(sd_bus_message_exit_container(pointer))
    return values
  }

  /// Reads an `a{sv}`. If a key occurs more than once, its last value is kept.
  private func readDictionary(_ budget: inout ReadBudget) throws(BusError) -> BusDictionary {
    let entries = try readContainer(
      BusTypeCode.array,
      contents: BusSignature.dictionaryEntry,
      &budget)
    var dictionary: BusDictionary = [:]
    for entry in entries {
      guard let keyAndValue = entry.array else { continue }
      guard let key = keyAndValue.first?.string else { continue }
      dictionary[key] = keyAndValue.last ?? .other
    }
    return dictionary
  }

  private func readBytes(_ budget: inout ReadBudget) throws(BusError) -> Secret {
    var start: UnsafeRawPointer?
    var count = 0
    try BusError.check(sd_bus_message_read_array(pointer, BusTypeCode.byte, &start, &count))
    try budget.spend(count)
    return Secret(UnsafeRawBufferPointer(start: start, count: count))
  }

  private func readText(_ type: CChar, _ budget: inout ReadBudget) throws(BusError) -> String {
    let start = try readBasic(type, into: UnsafePointer<CChar>?.none)
    guard let start else { throw .malformed }
    try budget.spend(strlen(start))
    return String(cString: start)
  }

  /// Reads a value that is not a container. `placeholder` must have the C type that sd-bus writes for `type`.
  private func readBasic<Value: BitwiseCopyable>(
    _ type: CChar,
    into placeholder: Value
  ) throws(BusError) -> Value {
    var value = placeholder
    let status = try BusError.check(sd_bus_message_read_basic(pointer, type, &value))
    // Zero means that there was nothing to read.
    guard status > 0 else { throw .malformed }
    return value
  }
}

/// How much more memory the copy of a message may take.
private struct ReadBudget {
  /// About what a `BusValue` takes without its text or bytes.
  static let bytesPerValue: Int = 32

  var bytesLeft: Int

  mutating func spend(_ byteCount: Int) throws(BusError) {
    guard byteCount <= bytesLeft else { throw .tooLarge }
    bytesLeft -= byteCount
  }
}

private func textOrEmpty(_ start: UnsafePointer<CChar>?) -> String {
  guard let start else { return "" }
  return String(cString: start)
}
