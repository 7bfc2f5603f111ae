import FingerKeyCommandSyntax
import FingerKeyCore
import FingerKeyJSON

/// A command line is accepted, or gives an error that is safe to print.
/// JSON that we write can be read again. Each field of the input is one argument.
enum FuzzedCommandLine: FuzzedParser {
  static var seeds: [String] {
    var commandLines = [
      ["token", "store", "a.b", "--context", #"{"a":[1,-2e3,"\u00e9"]}"#, "--expires=12h"],
      ["enroll", "Right Index", "-y"],
    ]
    for command in Command.allCases {
      let flags = command.syntax.options.map(\.flag)
      commandLines.append(command.words + flags)
    }
    return commandLines.map { $0.joined(separator: "\0") }
  }

  static func invariantHolds(for input: [UInt8]) -> Bool {
    let arguments = fields(in: input).map(text)
    _ = Parser.wantsJSON(arguments)
    guard arguments.allSatisfy(survivesJSONRoundTrip) else { return false }
    do {
      _ = try Parser.parse(arguments)
      return true
    } catch {
      return hasNoControlCharacter(error.message)
    }
  }

  private static func survivesJSONRoundTrip(_ argument: String) -> Bool {
    let asJSONString = argument.json.text
    guard JSON(validating: asJSONString) != nil else { return false }
    guard let parsed = JSON(validating: argument) else { return true }
    return JSON(validating: parsed.text) == parsed
  }
}
