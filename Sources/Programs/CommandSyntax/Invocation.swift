import FingerKeyCore

/// A command with its checked options and operands.
package struct Invocation: Equatable, Sendable {
  package let command: Command
  /// The named fingers in the order given, each once.
  package internal(set) var fingers: [Finger] = []
  /// An app, or the name of an SSH key.
  package internal(set) var app: AppID?
  /// The site whose passkeys are meant.
  package internal(set) var site: String?
  /// The one account at that site, if only its passkeys are meant.
  package internal(set) var siteAccount: String?
  /// A program to run, and its arguments.
  package internal(set) var program: [String] = []
  /// An option that takes no value has an empty one here.
  let options: [CommandOption: String]

  package func has(_ option: CommandOption) -> Bool {
    options[option] != nil
  }

  package func text(_ option: CommandOption) -> String? {
    options[option]
  }

  /// Returns a count, or a time in seconds. The result is nil if the option was not given, or is `never`.
  package func number(_ option: CommandOption) -> Int? {
    guard let text = options[option] else { return nil }
    return option.number(in: text)
  }
}
