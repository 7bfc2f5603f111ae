/// Text in the form that PAM and the terminal use.
///
/// A `String` would turn a name that is not UTF-8 into another name. Comparing two strings would also bring the
/// Unicode tables into the module.
typealias Bytes = [UInt8]

extension Bytes {
  /// Copies a C string. A null pointer gives no bytes.
  init(cString: UnsafePointer<CChar>?) {
    self = []
    guard var next = cString else { return }
    while next.pointee != 0 {
      append(UInt8(truncatingIfNeeded: next.pointee))
      next += 1
    }
  }

  /// These bytes with a zero after them.
  var cString: [CChar] {
    let characters = map { CChar(truncatingIfNeeded: $0) }
    return characters + [0]
  }

  /// Compares byte for byte.
  func equals(_ text: String) -> Bool {
    elementsEqual(text.utf8)
  }
}

extension UInt32 {
  /// Fails for anything but digits, and for a number that is too large.
  init?(decimal digits: ArraySlice<UInt8>) {
    let zero = UInt8(ascii: "0")
    var number: UInt64 = 0
    for digit in digits {
      guard (zero...UInt8(ascii: "9")).contains(digit) else { return nil }
      number = number * 10 + UInt64(digit - zero)
      guard number <= UInt32.max else { return nil }
    }
    self.init(exactly: number)
  }
}
