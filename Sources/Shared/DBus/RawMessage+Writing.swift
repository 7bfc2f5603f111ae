internal import CFingerKeySystemd
import FingerKeyCore

extension RawMessage {
  /// Adds values to the end of the message.
  func append(_ values: [BusValue]) throws(BusError) {
    for value in values {
      try append(value)
    }
  }

  private func append(_ value: BusValue) throws(BusError) {
    switch value {
    case .bool(let flag):
      // SAFETY: sd-bus reads a whole C int here. A Bool would be too small.
      try appendBasic(BusTypeCode.boolean, CInt(flag: flag))
    case .int32(let number):
      try appendBasic(BusTypeCode.int32, number)
    case .uint32(let number):
      try appendBasic(BusTypeCode.uint32, number)
    case .int64(let number):
      try appendBasic(BusTypeCode.int64, number)
    case .uint64(let number):
      try appendBasic(BusTypeCode.uint64, number)
    case .string(let text):
      try appendText(BusTypeCode.string, text)
    case .objectPath(let path):
      try appendText(BusTypeCode.objectPath, path)
    case .bytes(let secret):
      try appendBytes(secret)
    case .array(let elementSignature, let elements):
      try openContainer(BusTypeCode.array, contents: elementSignature)
      try append(elements)
      try closeContainer()
    case .dictionary(let dictionary):
      try appendDictionary(dictionary)
    case .other:
      throw .unsendable
    }
  }

  private func appendDictionary(_ dictionary: BusDictionary) throws(BusError) {
    try openContainer(BusTypeCode.array, contents: BusSignature.dictionaryEntry)
    let sortedEntries = dictionary.sorted { $0.key < $1.key }
    for (key, value) in sortedEntries {
      try openContainer(BusTypeCode.dictionaryEntry, contents: BusSignature.keyAndValue)
      try appendText(BusTypeCode.string, key)
      try appendVariant(value)
      try closeContainer()
    }
    try closeContainer()
  }

  private func appendVariant(_ value: BusValue) throws(BusError) {
    try openContainer(BusTypeCode.variant, contents: value.signature)
    try append(value)
    try closeContainer()
  }

  private func appendBytes(_ secret: Secret) throws(BusError) {
    let status = secret.withBytes { bytes in
      sd_bus_message_append_array(pointer, BusTypeCode.byte, bytes.baseAddress, bytes.count)
    }
    try BusError.check(status)
  }

  private func appendText(_ type: CChar, _ text: String) throws(BusError) {
    // C would end the text at a zero byte, and report no error.
    if text.utf8.contains(0) { throw .unsendable }
    let status = text.withCString { start in
      sd_bus_message_append_basic(pointer, type, start)
    }
    try BusError.check(status)
  }

  /// Adds a number. `value` must have the C type that sd-bus reads for `type`.
  private func appendBasic(_ type: CChar, _ value: some BitwiseCopyable) throws(BusError) {
    let status = withUnsafePointer(to: value) { address in
      sd_bus_message_append_basic(pointer, type, address)
    }
    try BusError.check(status)
  }

  private func openContainer(_ type: CChar, contents: String) throws(BusError) {
    try BusError.check(sd_bus_message_open_container(pointer, type, contents))
  }

  private func closeContainer() throws(BusError) {
    try BusError.check(sd_bus_message_close_container(pointer))
  }
}
