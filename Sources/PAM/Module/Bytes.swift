/// Text as PAM and the terminal have it. A `String` would repair a name that is not UTF-8 into another name, and
/// comparing two of them would bring the Unicode tables into the module.
typealias Bytes = [UInt8]

extension Bytes {
  /// Empty for a null pointer.
  init(cString: UnsafePointer<CChar>?) {
    self = []
    guard var next = cString else { return }
    while next.pointee != 0 {
      append(UInt8(truncatingIfNeeded: next.pointee))
      next += 1
    }
  }

  var cString: [CChar] { map { CChar(truncatingIfNeeded: $0) } + [0] }

  func `is`(_ text: String) -> Bool { elementsEqual(text.utf8) }
}
