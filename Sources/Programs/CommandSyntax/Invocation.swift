import FingerKeyCore

/// What a command line asks for.
package enum ParseResult: Equatable, Sendable {
  /// On one command, on a group such as `token`, or with no words on everything.
  case help(words: [String])
  case version
  case run(Invocation)
}

/// A command with its checked options and operands.
package struct Invocation: Equatable, Sendable {
  package let command: Command
  /// In the order given, each once.
  package internal(set) var fingers: [Finger] = []
  package internal(set) var app: AppID?
  /// A program to run, and its arguments.
  package internal(set) var program: [String] = []
  let options: [CommandOption: String]

  package func has(_ option: CommandOption) -> Bool { options[option] != nil }

  package func text(_ option: CommandOption) -> String? { options[option] }

  /// A count, or a time in seconds. Nil if the option was not given, or is `never`.
  package func number(_ option: CommandOption) -> Int? { options[option].flatMap(option.number(in:)) }
}
