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
  /// Any `ay` may be a password or a token, so all are kept as secrets.
  case bytes(Secret)
  case array(of: String, [BusValue])
  case dictionary(BusDictionary)
  /// A type that nothing here uses. It can be received but not sent.
  case other

  package static func count(_ number: Int) -> BusValue { .uint32(UInt32(clamping: number)) }
  package static func time(_ seconds: Int) -> BusValue { .int64(Int64(seconds)) }
  package static func strings(_ texts: [String]) -> BusValue { .array(of: "s", texts.map(string)) }
  package static func dictionaries(_ all: [BusDictionary]) -> BusValue { .array(of: "a{sv}", all.map(dictionary)) }

  package var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
  package var bytes: Secret? { if case .bytes(let value) = self { value } else { nil } }
  package var array: [BusValue]? { if case .array(_, let values) = self { values } else { nil } }
  package var dictionary: BusDictionary? { if case .dictionary(let value) = self { value } else { nil } }
  package var dictionaries: [BusDictionary]? { array?.compactMap(\.dictionary) }
  package var strings: [String]? { array?.compactMap(\.string) }

  package var string: String? {
    switch self {
    case .string(let text), .objectPath(let text): text
    default: nil
    }
  }

  /// Any integer type, since bindings for dynamic languages guess one.
  package var integer: Int? {
    switch self {
    case .int32(let value): Int(exactly: value)
    case .uint32(let value): Int(exactly: value)
    case .int64(let value): Int(exactly: value)
    case .uint64(let value): Int(exactly: value)
    default: nil
    }
  }

  var signature: String {
    switch self {
    case .bool: "b"
    case .int32: "i"
    case .uint32: "u"
    case .int64: "x"
    case .uint64: "t"
    case .string: "s"
    case .objectPath: "o"
    case .bytes: "ay"
    case .array(let element, _): "a" + element
    case .dictionary: "a{sv}"
    case .other: ""
    }
  }
}

/// A reply or a signal, copied out of sd-bus.
package struct BusMessage: Sendable {
  /// Set by the bus, so it cannot be forged.
  package let sender: String
  /// Nil for a broadcast.
  package let destination: String?
  package let path: String
  package let member: String
  package let signature: String
  package let values: [BusValue]

  package subscript(index: Int) -> BusValue? { values.indices.contains(index) ? values[index] : nil }
}
