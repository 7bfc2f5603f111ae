import FingerKeyCommandSyntax
import FingerKeyMessages

/// The completion script for fish. Each rule here is the arguments of one `complete` command.
enum FishCompletion {
  static var script: String {
    let rules = commandRules + operandRules + [nameRule] + CommandOption.allCases.map(rule)
    let completeCommands = rules.map { "complete -c fingerkey " + $0 }
    return #"""
      \#(Completion.notice)

      # Whether the words so far, without the options, match one of the patterns. After -- nothing does.
      function __fingerkey_typed
          set -l typed ''
          set -l words (commandline -opc)[2..]
          while set -q words[1]
              switch $words[1]
                  case --
                      return 1
                  case \#(Completion.flagsWithValues.spaced)
                      set -e words[1]
                  case '-*'
                  case '*'
                      set typed "$typed$words[1] "
              end
              set -e words[1]
          end
          for pattern in $argv
              string match -q -- $pattern $typed; and return
          end
          return 1
      end

      function __fingerkey_program
          set -l words (commandline -opc)
          set -l dashes (contains -i -- -- $words); or return
          set -e words[1..$dashes]
          complete -C (string join ' ' -- (string escape -- $words) (commandline -ct))
      end

      # Prints the user's own names. fish quotes them, except for a tilde at the start, which it would then expand.
      function __fingerkey_names
          \#(Completion.namesCommand) (commandline -opc)[2..] 2>/dev/null | string match -v -- '~*'
      end

      complete -c fingerkey -f -a '(__fingerkey_program)'
      \#(completeCommands.lines())

      """#
  }

  private static var commandRules: [String] {
    var rules: [String] = []
    for group in Completion.groups {
      let condition = condition(matching: [Completion.typed(group)])
      for next in Completion.nextWords(after: group) {
        rules.append("\(condition) -a \(next.word) -d \(next.summary.shellQuoted)")
      }
    }
    return rules
  }

  private static var operandRules: [String] {
    Command.allCases.compactMap { command in
      let operands = Completion.operands(of: command)
      if operands.isEmpty { return nil }
      let condition = condition(matching: [pattern(for: command)])
      return "\(condition) -a \(operands.spaced.shellQuoted)"
    }
  }

  private static var nameRule: String {
    let condition = condition(matching: Completion.commandsWithStoredNames.map(pattern))
    return "\(condition) -a '(__fingerkey_names)'"
  }

  private static func rule(for option: CommandOption) -> String {
    var arguments = [condition(matching: patterns(accepting: option))]
    if let shortFlag = option.shortFlag {
      arguments.append("-s \(shortFlag.dropFirst())")
    }
    arguments.append("-l \(option.rawValue)")
    if option.syntax.value != nil {
      // The option needs a value, which is not a file.
      arguments.append("-x")
    }
    let values = values(of: option)
    if !values.isEmpty {
      arguments.append("-a \(values.shellQuoted)")
    }
    arguments.append("-d \(option.syntax.summary.text.shellQuoted)")
    return arguments.spaced
  }

  private static func values(of option: CommandOption) -> String {
    if option.syntax.value == .user { return "(__fish_complete_users)" }
    return Completion.choices(for: option).spaced
  }

  /// The patterns of the groups and commands after which `option` is offered.
  private static func patterns(accepting option: CommandOption) -> [String] {
    if CommandOption.everywhere.contains(option) { return ["'*'"] }
    let groups = Completion.groups.filter { Completion.options(after: $0).contains(option) }
    let commands = Command.allCases.filter { $0.syntax.options.contains(option) }
    return groups.map(Completion.typed) + commands.map(pattern)
  }

  private static func pattern(for command: Command) -> String {
    "\(command.rawValue) *".shellQuoted
  }

  private static func condition(matching patterns: [String]) -> String {
    "-n \"__fingerkey_typed \(patterns.spaced)\""
  }
}
