import FingerKeyCore
import FingerKeyMessages

/// Checks a command line against the command table and the option table.
package enum Parser {
  /// `fingerkey help token` means the same as `fingerkey token --help`.
  private static let helpWord: String = "help"

  /// Parses `arguments`, which do not include the program's own name.
  package static func parse(_ arguments: [String]) throws(Refusal) -> ParseResult {
    let sorted = try SortedArguments(arguments)
    if sorted.words.first == helpWord {
      return try help(on: Array(sorted.words.dropFirst()))
    }
    if sorted.options[.help] != nil {
      return try help(on: sorted.words)
    }
    if sorted.options[.version] != nil {
      return .version
    }

    try checkOptionBeforeCommand(in: sorted)
    let command = try command(in: sorted.words)
    let operands = Array(sorted.words.dropFirst(command.words.count))
    // Without the dashes, the locker's own options would be reported as unknown ones of ours.
    if command.syntax.operands == .locker, !operands.isEmpty {
      throw Refusal(.invalid, UsageMessage.programMustFollowDashes(usage: Help.usage(of: command)))
    }
    try checkOptions(in: sorted, for: command)
    var invocation = Invocation(command: command, options: sorted.options)
    try invocation.addOperands(operands, afterDashes: sorted.afterDashes)
    return .run(invocation)
  }

  /// Whether to answer in JSON. This works even for a command line that cannot be parsed.
  package static func wantsJSON(_ arguments: [String]) -> Bool {
    let ownArguments = arguments.prefix { $0 != SortedArguments.endOfOptions }
    return ownArguments.contains(CommandOption.json.flag)
  }

  private static func help(on words: [String]) throws(Refusal) -> ParseResult {
    let namesCommands = !Command.all(startingWith: words).isEmpty
    if namesCommands {
      return .help(words: words)
    }
    return .help(words: try command(in: words).words)
  }

  /// Finds the command with which `words` begin.
  private static func command(in words: [String]) throws(Refusal) -> Command {
    guard let firstWord = words.first else { return .status }
    if let command = Command.named(by: words) {
      return command
    }

    let group = Command.all(startingWith: [firstWord])
    if group.isEmpty {
      let firstWords = Command.allCases.compactMap(\.words.first)
      throw unknownCommand(firstWord, candidates: firstWords + [helpWord])
    }
    if words.count == 1 {
      let choices = group.compactMap(\.words.last).joined(separator: ", ")
      let message = UsageMessage.subcommandMissing(group: firstWord, choices: choices)
      throw Refusal(.invalid, message)
    }
    let typed = words.prefix(2).joined(separator: " ")
    throw unknownCommand(typed, candidates: group.map(\.rawValue))
  }

  private static func unknownCommand(_ typed: String, candidates: [String]) -> Refusal {
    // The user may have left out the group, as in `store` for `token store`.
    let withGroup = Command.allCases.first { $0.words.last == typed }
    let nearest = withGroup?.rawValue ?? typed.suggestion(from: candidates)
    let message = UsageMessage.unknownCommand(typed: typed.quoted, nearest: nearest)
    return Refusal(.invalid, message)
  }

  /// In `--usr bob status`, the mistake is the option, although its value stands where the command should be.
  private static func checkOptionBeforeCommand(in sorted: SortedArguments) throws(Refusal) {
    guard sorted.unknownFlag != nil else { return }
    guard Command.named(by: sorted.words) == nil else { return }
    guard let command = Command.named(by: Array(sorted.words.dropFirst())) else { return }
    try checkOptions(in: sorted, for: command)
  }

  private static func checkOptions(in sorted: SortedArguments, for command: Command) throws(Refusal) {
    let allowed = command.syntax.allowedOptions
    if let unknownFlag = sorted.unknownFlag {
      let message = UsageMessage.unknownOption(
        typed: unknownFlag.quoted,
        nearest: unknownFlag.suggestion(from: allowed.map(\.flag)),
        command: command.rawValue)
      throw Refusal(.invalid, message)
    }

    let given = CommandOption.allCases.filter { sorted.options[$0] != nil }
    for option in given where !allowed.contains(option) {
      let message = UsageMessage.optionDoesNotApply(
        flag: option.flag,
        command: command.rawValue)
      throw Refusal(.invalid, message)
    }
    for option in command.syntax.required where !given.contains(option) {
      let message = UsageMessage.optionMissing(
        flag: option.flag,
        usage: Help.usage(of: command))
      throw Refusal(.invalid, message)
    }
  }
}
