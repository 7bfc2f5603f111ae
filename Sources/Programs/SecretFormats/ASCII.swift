/// The bytes that have a meaning in these formats.
enum ASCII {
  static let nul: UInt8 = 0
  static let tab: UInt8 = UInt8(ascii: "\t")
  static let lineFeed: UInt8 = UInt8(ascii: "\n")
  static let carriageReturn: UInt8 = UInt8(ascii: "\r")
  static let space: UInt8 = UInt8(ascii: " ")
  static let doubleQuote: UInt8 = UInt8(ascii: "\"")
  static let numberSign: UInt8 = UInt8(ascii: "#")
  static let dollar: UInt8 = UInt8(ascii: "$")
  static let percent: UInt8 = UInt8(ascii: "%")
  static let singleQuote: UInt8 = UInt8(ascii: "'")
  static let equals: UInt8 = UInt8(ascii: "=")
  static let backslash: UInt8 = UInt8(ascii: "\\")

  private static let hexDigits: [UInt8] = Array("0123456789ABCDEF".utf8)

  static func isBlank(_ byte: UInt8) -> Bool {
    byte == space || byte == tab
  }

  static func isLineEnd(_ byte: UInt8) -> Bool {
    byte == lineFeed || byte == carriageReturn
  }

  static func isLetterOrDigit(_ byte: UInt8) -> Bool {
    let character = Character(Unicode.Scalar(byte))
    guard character.isASCII else { return false }
    return character.isLetter || character.isNumber
  }

  static func hexValue(of byte: UInt8) -> UInt8? {
    Character(Unicode.Scalar(byte)).hexDigitValue.map(UInt8.init)
  }

  /// `%` and two hexadecimal digits.
  static func percentEscape(of byte: UInt8) -> [UInt8] {
    [percent, hexDigits[Int(byte >> 4)], hexDigits[Int(byte & 0x0F)]]
  }
}
