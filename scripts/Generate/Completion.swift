import FingerKeyCommandSyntax
import FingerKeyCore
import FingerKeyMessages

/// What the completion scripts of the three shells have in common.
enum Completion {
  /// A word that can come next in a command's name.
  struct CommandWord {
    let word: String
    let summary: String
  }

  static let notice: String = "# Made from the command table by `make generate`. Do not edit."

  /// The words that can stand before a command's last word: none, `token` and `key`.
  static var groups: [[String]] {
    var groups: [[String]] = []
    for command in Command.allCases {
      let group = Array(command.words.dropLast())
      if !groups.contains(group) {
        groups.append(group)
      }
    }
    return groups
  }

  static var optionsWithValues: [CommandOption] {
    CommandOption.allCases.filter { $0.syntax.value != nil }
  }

  static var flagsWithValues: [String] {
    optionsWithValues.map(\.flag)
  }

  static var commandsWithPrograms: [Command] {
    Command.allCases.filter { $0.syntax.operands.takesProgram }
  }

  static var commandsWithStoredNames: [Command] {
    Command.allCases.filter { $0.storedNames != nil }
  }

  /// Prints the user's own names, one on each line, when it is given the words before the cursor.
  static let namesCommand: String = "command fingerkey " + CompletionRequest.marker

  /// The words that can follow `group`. The summary of a word that begins another group is the heading of its topic.
  static func nextWords(after group: [String]) -> [CommandWord] {
    var result: [CommandWord] = []
    for command in Command.all(startingWith: group) {
      let word = command.words[group.count]
      if result.contains(where: { $0.word == word }) { continue }
      let isLastWord = command.words.count == group.count + 1
      let summary = isLastWord ? command.syntax.summary : command.syntax.topic.heading
      result.append(CommandWord(word: word, summary: summary.text))
    }
    return result
  }

  /// The options to offer before the command is complete. With no command at all, they are those of `status`.
  static func options(after group: [String]) -> [CommandOption] {
    guard group.isEmpty else { return [] }
    return Command.status.syntax.options
  }

  /// The fixed words that `option` takes as its value.
  static func choices(for option: CommandOption) -> [String] {
    switch option.syntax.value {
    case .action: KeyAction.allCases.map(\.rawValue)
    case .lifetime: [OptionValueKind.unlimitedLifetime]
    case nil, .user, .text, .account, .count, .time, .json: []
    }
  }

  /// The fixed words that `command` takes as operands.
  static func operands(of command: Command) -> [String] {
    guard command.syntax.operands.takesFingers else { return [] }
    return Finger.allCases.map(\.shortName)
  }

  /// The value of a script's variable `typed` after `words`. It holds each word that is not an option, and a space.
  static func typed(_ words: [String]) -> String {
    let text = words.map { $0 + " " }.joined()
    return text.shellQuoted
  }
}
