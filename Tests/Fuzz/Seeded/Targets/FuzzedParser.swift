/// A parser under test. It must accept any bytes without trapping, and its invariant must hold.
protocol FuzzedParser {
  /// Valid inputs, which the fuzzer mutates.
  static var seeds: [String] { get }
  /// The same, for inputs that are not text.
  static var binarySeeds: [[UInt8]] { get }

  static func invariantHolds(for input: [UInt8]) -> Bool
}

extension FuzzedParser {
  static var seeds: [String] { [] }
  static var binarySeeds: [[UInt8]] { [] }

  /// Splits the input at each zero byte.
  static func fields(in input: [UInt8]) -> [ArraySlice<UInt8>] {
    input.split(separator: 0, omittingEmptySubsequences: false)
  }

  static func text(from bytes: ArraySlice<UInt8>) -> String {
    String(decoding: bytes, as: UTF8.self)
  }

  /// Reads the bytes as a big-endian number, and drops the bits that do not fit.
  static func number(from bytes: ArraySlice<UInt8>) -> Int {
    var number = 0
    for byte in bytes {
      number = number &<< UInt8.bitWidth | Int(byte)
    }
    return number
  }

  /// Uses the first byte of a field to choose its type.
  static func choose<Value>(from choices: [Value], by field: ArraySlice<UInt8>) -> Value {
    let selector = Int(field.first ?? 0)
    return choices[selector % choices.count]
  }

  static func hasNoControlCharacter(_ text: String) -> Bool {
    text.unicodeScalars.allSatisfy { $0.properties.generalCategory != .control }
  }
}
