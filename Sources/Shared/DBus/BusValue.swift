import FingerKeyCore

/// The `a{sv}` that carries options and results.
package typealias BusDictionary = [String: BusValue]

/// A value in a bus message.
package enum BusValue: Equatable, Sendable {
  case bool(Bool)
  case int32(Int32)
  case uint32(UInt32)
  case int64(Int64)
  case uint64(UInt64)
  case string(String)
  case objectPath(String)
  /// An array of bytes (`ay`). Any of them may be a password or a token, so all are kept as secrets.
  case bytes(Secret)
  /// Any other array, with the signature of its elements.
  case array(of: String, [BusValue])
  case dictionary(BusDictionary)
  /// A type that this project does not use. It can be received but not sent.
  case other

  // MARK: Creating a value

  /// An unsigned number. A number that does not fit becomes the nearest one that does.
  package static func count(_ number: Int) -> BusValue {
    .uint32(UInt32(clamping: number))
  }

  package static func time(_ seconds: Int) -> BusValue {
    .int64(Int64(seconds))
  }

  package static func strings(_ texts: [String]) -> BusValue {
    .array(of: BusSignature.string, texts.map(string))
  }

  package static func dictionaries(_ all: [BusDictionary]) -> BusValue {
    .array(of: BusSignature.dictionary, all.map(dictionary))
  }

  // MARK: Reading a value
  // Each of these is nil if the value has another type.

  package var bool: Bool? {
    guard case .bool(let value) = self else { return nil }
    return value
  }

  /// The value of any integer type, because bindings for dynamic languages guess the type.
  package var integer: Int? {
    switch self {
    case .int32(let value): Int(exactly: value)
    case .uint32(let value): Int(exactly: value)
    case .int64(let value): Int(exactly: value)
    case .uint64(let value): Int(exactly: value)
    default: nil
    }
  }

  /// The text of a string or of an object path.
  package var string: String? {
    switch self {
    case .string(let text): text
    case .objectPath(let path): path
    default: nil
    }
  }

  package var bytes: Secret? {
    guard case .bytes(let value) = self else { return nil }
    return value
  }

  package var array: [BusValue]? {
    guard case .array(_, let values) = self else { return nil }
    return values
  }

  package var dictionary: BusDictionary? {
    guard case .dictionary(let value) = self else { return nil }
    return value
  }

  /// The dictionaries in an array. Other elements are left out.
  package var dictionaries: [BusDictionary]? {
    array?.compactMap(\.dictionary)
  }

  /// The strings and object paths in an array. Other elements are left out.
  package var strings: [String]? {
    array?.compactMap(\.string)
  }

  /// The value's type in the notation of D-Bus.
  var signature: String {
    switch self {
    case .bool: "b"
    case .int32: "i"
    case .uint32: "u"
    case .int64: "x"
    case .uint64: "t"
    case .string: BusSignature.string
    case .objectPath: "o"
    case .bytes: BusSignature.array(of: BusSignature.byte)
    case .array(let element, _): BusSignature.array(of: element)
    case .dictionary: BusSignature.dictionary
    case .other: ""
    }
  }
}
