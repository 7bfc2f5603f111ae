internal import CFingerKeySystemd

/// sd-bus's codes for the types of values, as the `char` that its functions take.
enum BusTypeCode {
  static let boolean: CChar = CChar(SD_BUS_TYPE_BOOLEAN)
  static let byte: CChar = CChar(SD_BUS_TYPE_BYTE)
  static let int16: CChar = CChar(SD_BUS_TYPE_INT16)
  static let uint16: CChar = CChar(SD_BUS_TYPE_UINT16)
  static let int32: CChar = CChar(SD_BUS_TYPE_INT32)
  static let uint32: CChar = CChar(SD_BUS_TYPE_UINT32)
  static let int64: CChar = CChar(SD_BUS_TYPE_INT64)
  static let uint64: CChar = CChar(SD_BUS_TYPE_UINT64)
  static let string: CChar = CChar(SD_BUS_TYPE_STRING)
  static let objectPath: CChar = CChar(SD_BUS_TYPE_OBJECT_PATH)
  static let array: CChar = CChar(SD_BUS_TYPE_ARRAY)
  static let dictionaryEntry: CChar = CChar(SD_BUS_TYPE_DICT_ENTRY)
  static let variant: CChar = CChar(SD_BUS_TYPE_VARIANT)
  static let structure: CChar = CChar(SD_BUS_TYPE_STRUCT)
}
