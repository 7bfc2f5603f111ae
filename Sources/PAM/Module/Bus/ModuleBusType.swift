/// The D-Bus type codes and signatures that the module uses.
enum ModuleBusType {
  static let byte: CChar = code("y")
  static let flag: CChar = code("b")
  static let number: CChar = code("u")
  static let text: CChar = code("s")
  static let array: CChar = code("a")
  static let dictionaryEntry: CChar = code("e")
  static let variant: CChar = code("v")

  static let dictionary: String = "a{sv}"
  static let dictionaries: String = "aa{sv}"
  /// The signature of what the array `a{sv}` contains.
  static let dictionaryContents: String = "{sv}"
  /// The signature of what one entry of that array contains.
  static let entryContents: String = "sv"

  /// The signature of one value of a basic type or of one variant, as a C string.
  static func signature(of type: CChar) -> [CChar] {
    [type, 0]
  }

  private static func code(_ letter: Unicode.Scalar) -> CChar {
    CChar(truncatingIfNeeded: letter.value)
  }
}
