import FingerKeyCore
import FingerKeyMessages

/// A command line, divided into words, options and what follows `--`. Options may stand anywhere before `--`.
struct SortedArguments {
  static let endOfOptions: String = "--"

  /// The command's name and its operands.
  private(set) var words: [String] = []
  private(set) var options: [CommandOption: String] = [:]
  /// The first flag that is no option. It is reported once the command is known, with the nearest of its options.
  private(set) var unknownFlag: String?
  let afterDashes: [String]

  /// Throws if a known option has a missing, repeated or invalid value.
  init(_ arguments: [String]) throws(Refusal) {
    var rest = arguments.prefix { $0 != Self.endOfOptions }
    afterDashes = Array(arguments.dropFirst(rest.count + 1))
    while let argument = rest.popFirst() {
      if Self.isOption(argument) {
        try addOption(argument, followedBy: &rest)
      } else {
        words.append(argument)
      }
    }
  }

  /// A dash by itself is a word.
  private static func isOption(_ argument: String) -> Bool {
    if argument == "-" { return false }
    return argument.utf8.starts(with: "-".utf8)
  }

  /// Divides `--flag=value` at its first equals sign. It works on bytes, so a combining mark cannot hide that sign.
  private static func flagAndValue(in argument: String) -> (flag: String, value: String?) {
    let bytes = argument.utf8
    guard let equalsSign = bytes.firstIndex(of: UInt8(ascii: "=")) else {
      return (argument, nil)
    }
    let flag = String(decoding: bytes[..<equalsSign], as: UTF8.self)
    let value = String(decoding: bytes[equalsSign...].dropFirst(), as: UTF8.self)
    return (flag, value)
  }

  /// Takes the next argument as a value, unless it looks like a long option.
  private static func takeValue(from rest: inout ArraySlice<String>) -> String? {
    guard let next = rest.first else { return nil }
    if next.hasPrefix("--") { return nil }
    return rest.popFirst()
  }

  private mutating func addOption(
    _ argument: String,
    followedBy rest: inout ArraySlice<String>
  ) throws(Refusal) {
    let typed = Self.flagAndValue(in: argument)
    guard let option = CommandOption.named(typed.flag) else {
      unknownFlag = unknownFlag ?? typed.flag
      return
    }
    var value = typed.value
    if let kind = option.syntax.value {
      value = value ?? Self.takeValue(from: &rest)
      if value == nil {
        let message = UsageMessage.valueMissing(flag: option.flag, placeholder: kind.rawValue)
        throw Refusal(.invalid, message)
      }
      if options[option] != nil {
        throw Refusal(.invalid, UsageMessage.optionGivenTwice(flag: option.flag))
      }
    }
    if let value {
      try option.check(value)
    }
    options[option] = value ?? ""
  }
}
