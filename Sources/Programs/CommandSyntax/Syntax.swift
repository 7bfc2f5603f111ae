/// One row of the command table.
package struct Syntax: Sendable {
  /// The raw value is the heading in the help.
  package enum Topic: String, CaseIterable, Sendable {
    case signIn = "Signing in"
    case fingers = "Readers and fingers"
    case tokens = "Tokens for apps and scripts"
    case keys = "Key pairs"
    case upkeep = "Upkeep"
  }

  /// The raw value is how the help writes them.
  package enum Operands: String, Sendable {
    case none = ""
    case optionalFinger = "[FINGER]"
    /// One or more, unless `--all` stands for them.
    case fingers = "FINGER..."
    case app = "APP"
    case appAndProgram = "APP -- COMMAND..."
  }

  package let topic: Topic
  /// A few words in the imperative, with no full stop.
  package let summary: String
  package let operands: Operands
  /// Beside `CommandOption.everywhere`.
  package let options: [CommandOption]
  package let required: [CommandOption]
  /// Whole sentences for the command's own help.
  package let details: String?

  init(
    _ topic: Topic, _ summary: String, operands: Operands = .none, options: [CommandOption] = [],
    required: [CommandOption] = [],
    details: String? = nil
  ) {
    self.topic = topic
    self.summary = summary
    self.operands = operands
    self.options = options
    self.required = required
    self.details = details
  }
}
