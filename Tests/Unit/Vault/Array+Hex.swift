extension [UInt8] {
  /// Reads pairs of hexadecimal digits, and ignores all other characters.
  init(hex: String) {
    let digits = hex.compactMap(\.hexDigitValue)
    self.init()
    for index in stride(from: 0, to: digits.count, by: 2) {
      let high = digits[index]
      let low = digits[index + 1]
      append(UInt8(high * 16 + low))
    }
  }
}
