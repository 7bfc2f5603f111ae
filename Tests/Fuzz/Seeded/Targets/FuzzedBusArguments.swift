import FingerKeyCore
import FingerKeyDBus
import FingerKeyProtocol

/// A method's arguments are valid, or give a refusal that is safe to print.
///
/// sd-bus parses the wire format, and we parse only the values that it returns. The fields of the
/// input alternate between a key and a value. The first byte of a value chooses its type.
enum FuzzedBusArguments: FuzzedParser {
  private static let numberOfTypes: Int = 6

  static var seeds: [String] {
    var seeds: [String] = []
    for option in MethodOption.allCases {
      for type in 0..<numberOfTypes {
        seeds.append("\(option.rawValue)\0\(type)sign-in")
      }
    }
    return seeds
  }

  static func invariantHolds(for input: [UInt8]) -> Bool {
    let firstField = input[...].prefix { $0 != 0 }
    do throws(Refusal) {
      _ = try MethodOptions(dictionary(from: input), allowed: MethodOption.allCases)
      let app = try AppID(validating: text(from: firstField))
      guard hasNoControlCharacter(app.name) else { return false }
      return (1...Limits.text).contains(app.name.utf8.count)
    } catch {
      let expectedReasons: [Reason] = [.invalid, .tooLarge]
      guard expectedReasons.contains(error.reason) else { return false }
      return hasNoControlCharacter(error.message)
    }
  }

  private static func dictionary(from input: [UInt8]) -> BusDictionary {
    var dictionary: BusDictionary = [:]
    var rest = fields(in: input)[...]
    while let key = rest.popFirst(), let field = rest.popFirst() {
      dictionary[text(from: key)] = value(from: field)
    }
    return dictionary
  }

  private static func value(from field: ArraySlice<UInt8>) -> BusValue {
    let body = field.dropFirst()
    let integer = number(from: body)
    let choices: [BusValue] = [
      .string(text(from: body)),
      .bool(body.isEmpty),
      .int64(Int64(integer)),
      .uint64(UInt64(truncatingIfNeeded: integer)),
      .bytes(Secret(body)),
      .other,
    ]
    return choose(from: choices, by: field)
  }
}
