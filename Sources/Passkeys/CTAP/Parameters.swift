import FingerKeyCBOR

/// A map in a request, whose values are read with their types. An unknown key is ignored, as CTAP requires.
struct Parameters {
  let entries: [CBOR: CBOR]

  init(_ value: CBOR) throws(CTAPError) {
    guard case .map(let entries) = value else { throw .unexpectedType }
    self.entries = entries
  }

  func integer(_ key: CBOR) throws(CTAPError) -> Int? {
    guard let value = entries[key] else { return nil }
    guard case .integer(let number) = value else { throw .unexpectedType }
    return number
  }

  func bytes(_ key: CBOR) throws(CTAPError) -> [UInt8]? {
    guard let value = entries[key] else { return nil }
    guard case .bytes(let bytes) = value else { throw .unexpectedType }
    return bytes
  }

  func text(_ key: CBOR) throws(CTAPError) -> String? {
    guard let value = entries[key] else { return nil }
    guard case .text(let text) = value else { throw .unexpectedType }
    return text
  }

  func flag(_ key: CBOR) throws(CTAPError) -> Bool? {
    guard let value = entries[key] else { return nil }
    guard case .bool(let flag) = value else { throw .unexpectedType }
    return flag
  }

  func map(_ key: CBOR) throws(CTAPError) -> Parameters? {
    guard let value = entries[key] else { return nil }
    return try Parameters(value)
  }

  /// An array of maps.
  func maps(_ key: CBOR) throws(CTAPError) -> [Parameters]? {
    guard let value = entries[key] else { return nil }
    guard case .array(let elements) = value else { throw .unexpectedType }
    return try elements.map(Parameters.init)
  }
}

/// Unwraps a parameter that a request must have.
func required<Value>(_ value: Value?) throws(CTAPError) -> Value {
  guard let value else { throw .missingParameter }
  return value
}
