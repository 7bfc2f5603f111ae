import FingerKeyMessages

/// One row of the command table.
package struct Syntax: Sendable {
  package let topic: HelpTopic
  /// A few words in the imperative, with no full stop.
  package let summary: Message
  package let operands: OperandKind
  /// The options that the command takes in addition to `CommandOption.everywhere`.
  package let options: [CommandOption]
  /// The options that must be given.
  package let required: [CommandOption]
  /// Whole sentences for the command's own help page.
  package let details: [Message]

  init(
    topic: HelpTopic,
    summary: Message,
    operands: OperandKind = .none,
    options: [CommandOption],
    required: [CommandOption] = [],
    details: [Message] = []
  ) {
    self.topic = topic
    self.summary = summary
    self.operands = operands
    self.options = options
    self.required = required
    self.details = details
  }

  /// Every option that the command accepts.
  var allowedOptions: [CommandOption] {
    options + CommandOption.everywhere
  }
}
