/// A value in the part of CBOR that CTAP uses.
package enum CBOR: Hashable, Sendable {
  case integer(Int)
  case bytes([UInt8])
  case text(String)
  case bool(Bool)
  case array([CBOR])
  case map([CBOR: CBOR])
  /// A float, null, undefined, or an integer that is too large. It may stand in a part that nobody reads.
  case other
}

extension CBOR: ExpressibleByIntegerLiteral, ExpressibleByStringLiteral {
  package init(integerLiteral value: Int) {
    self = .integer(value)
  }

  package init(stringLiteral value: String) {
    self = .text(value)
  }
}
