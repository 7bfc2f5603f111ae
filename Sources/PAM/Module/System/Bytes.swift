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
