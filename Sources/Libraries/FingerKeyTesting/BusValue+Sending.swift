import FingerKeyDBus

extension BusValue {
  /// Whether a real bus would carry this value. The scripted service has no bus to refuse it.
  var canBeSentOnBus: Bool {
    if let string {
      return string.unicodeScalars.allSatisfy(\.canBeSentOnBus)
    }
    if let dictionary {
      return dictionary.values.allSatisfy(\.canBeSentOnBus)
    }
    return true
  }
}

extension Unicode.Scalar {
  /// sd-bus carries neither NUL nor a non-character in a text.
  fileprivate var canBeSentOnBus: Bool {
    if self == "\0" { return false }
    return !properties.isNoncharacterCodePoint
  }
}
