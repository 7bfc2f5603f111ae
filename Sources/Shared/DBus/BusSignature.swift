/// Types in the notation of D-Bus.
enum BusSignature {
  static let byte: String = "y"
  static let string: String = "s"
  /// A dictionary is an array of entries.
  static let dictionary: String = "a{sv}"
  static let dictionaryEntry: String = "{sv}"
  /// An entry holds a string and a variant, which is a value of any type.
  static let keyAndValue: String = "sv"

  static func array(of element: String) -> String {
    "a" + element
  }
}
